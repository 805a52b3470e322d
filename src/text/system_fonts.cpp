#ifdef _MSC_VER
#define _CRT_SECURE_NO_WARNINGS
#endif
#include "text/system_fonts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai::text {
namespace {

/// How the names of files begin. Han characters take other forms in Chinese fonts, so the Japanese ones lead.
constexpr auto kPreferredFiles = std::to_array<std::string_view>(
    {// Windows
     "meiryo.", "yugothm.", "msgothic.",
     // macOS, whose disks may store the voicing mark apart from its kana
     "ヒラギノ角ゴシック w4", "ヒラキ\u3099ノ角コ\u3099シック w4", "ヒラギノ角ゴシック w3",
     "ヒラキ\u3099ノ角コ\u3099シック w3",
     // Linux
     "notosanscjk-regular.", "notosanscjkjp-regular.", "notosansjp-regular.", "notosanscjk-vf.", "notosansjp[wght].",
     "ipaexg.", "ipagp.", "ipag.", "takaopgothic.", "vl-pgothic-regular.",
     // Other scripts, and symbols
     "segoeui.", "seguisym.", "malgun.", "msyh.", "helvetica.", "applesdgothicneo.", "notosans-regular.", "dejavusans.",
     "arial."});

std::vector<std::string> systemFolders() {
  std::vector<std::string> folders;
  const auto addBelow = [&](const auto* base, std::string_view folder) {
    if (base != nullptr) folders.push_back(path::join(path::fromNative(base), folder));
  };
#if defined(_WIN32)
  addBelow(_wgetenv(L"WINDIR"), "Fonts");
  addBelow(_wgetenv(L"LOCALAPPDATA"), "Microsoft/Windows/Fonts");
#elif defined(__APPLE__)
  folders = {"/System/Library/Fonts", "/Library/Fonts"};
  addBelow(std::getenv("HOME"), "Library/Fonts");
#else
  folders = {"/usr/share/fonts", "/usr/local/share/fonts", "/run/host/fonts"};
  addBelow(std::getenv("XDG_DATA_HOME"), "fonts");
  addBelow(std::getenv("HOME"), ".local/share/fonts");
  addBelow(std::getenv("HOME"), ".fonts");
#endif
  return folders;
}

std::size_t rankOf(std::string_view file) {
  const std::string name = lowerAscii(path::fileName(file));
  for (std::size_t rank = 0; rank < kPreferredFiles.size(); ++rank) {
    if (name.starts_with(kPreferredFiles[rank])) return rank;
  }
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  // The last resort has a box for every character, and colour fonts have blank outlines.
  if (has("lastresort") || has("color")) return kPreferredFiles.size() + 2;
  return kPreferredFiles.size() + (has("bold") || has("italic") || has("oblique") || has("light") ? 1 : 0);
}

}  // namespace

FontCatalog::FontCatalog(const std::vector<std::string>& folders) {
  namespace fs = std::filesystem;
  for (const std::string& folder : folders) {
    std::error_code error;
    fs::recursive_directory_iterator entry(path::toNative(folder), fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      const std::string file = path::fromNative(entry->path());
      const std::string kind = path::extension(file);
      if (kind == ".ttf" || kind == ".otf" || kind == ".ttc" || kind == ".otc") files_.push_back({rankOf(file), file});
    }
  }
  std::ranges::sort(files_, {}, [](const File& file) { return std::tie(file.rank, file.path); });
}

FontCatalog& FontCatalog::system() {
  static FontCatalog catalog(systemFolders());
  return catalog;
}

std::shared_ptr<const Face> FontCatalog::covering(char32_t c) {
  const std::scoped_lock lock(mutex_);
  const auto [known, isNew] = found_.try_emplace(c);
  if (!isNew) return known->second;
  for (File& file : files_) {
    for (const auto& face : file.faces()) {
      if (face->covers(c)) return known->second = face;
    }
  }
  return nullptr;
}

std::string FontCatalog::fileCovering(char32_t c) {
  const std::shared_ptr<const Face> face = covering(c);
  const std::scoped_lock lock(mutex_);
  for (const File& file : files_) {
    if (file.opened && std::ranges::count(*file.opened, face) > 0) return file.path;
  }
  return {};
}

Result<std::shared_ptr<const Face>> FontCatalog::named(std::string_view family) {
  const std::scoped_lock lock(mutex_);
  const std::string wanted = lowerAscii(family);
  std::shared_ptr<const Face> best;
  std::vector<std::string> names;
  for (File& file : files_) {
    for (const auto& face : file.faces()) {
      for (std::string& name : face->familyNames()) {
        if (lowerAscii(name) == wanted && (!best || face->irregularity() < best->irregularity())) best = face;
        names.push_back(std::move(name));
      }
    }
    if (best && best->irregularity() == 0) break;
  }
  if (best) return best;
  return failure(unknownName("installed font", family, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace butai::text
