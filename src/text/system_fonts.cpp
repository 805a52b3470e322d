#ifdef _MSC_VER
#define _CRT_SECURE_NO_WARNINGS
#endif
#include "text/system_fonts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

#ifdef _WIN32
#include <windows.h>
#endif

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

#ifdef _WIN32
/// Fonts that were installed from elsewhere than the Fonts folder, as all are under wine and Proton.
void addRegisteredFonts(std::vector<std::string>& files) {
  HKEY key = nullptr;
  if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, LR"(Software\Microsoft\Windows NT\CurrentVersion\Fonts)", 0, KEY_READ, &key) !=
      ERROR_SUCCESS) {
    return;
  }
  for (DWORD index = 0;; ++index) {
    std::array<wchar_t, 1024> name{};
    std::array<wchar_t, 1024> file{};
    DWORD letters = name.size();
    DWORD bytes = sizeof(file) - sizeof(wchar_t);
    const LSTATUS outcome = RegEnumValueW(key, index, name.data(), &letters, nullptr, nullptr,
                                          reinterpret_cast<BYTE*>(file.data()), &bytes);
    if (outcome != ERROR_SUCCESS && outcome != ERROR_MORE_DATA) break;
    if (std::string found = path::fromNative(file.data()); path::isAbsolute(found)) files.push_back(std::move(found));
  }
  RegCloseKey(key);
}
#endif

std::vector<std::string> systemFolders() {
  std::vector<std::string> folders;
  const auto addBelow = [&](const auto* base, std::string_view folder) {
    if (base != nullptr) folders.push_back(path::join(path::fromNative(base), folder));
  };
#if defined(_WIN32)
  addBelow(_wgetenv(L"WINDIR"), "Fonts");
  addBelow(_wgetenv(L"LOCALAPPDATA"), "Microsoft/Windows/Fonts");
  addRegisteredFonts(folders);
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

constexpr std::size_t kEmojiRank = kPreferredFiles.size() + 2;

std::size_t rankOf(std::string_view file) {
  const std::string name = lowerAscii(path::fileName(file));
  for (std::size_t rank = 0; rank < kPreferredFiles.size(); ++rank) {
    if (name.starts_with(kPreferredFiles[rank])) return rank;
  }
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  if (has("emoji") || has("seguiemj")) return kEmojiRank;
  if (has("lastresort")) return kEmojiRank + 1;  // It has a box for every character.
  return kPreferredFiles.size() + (has("bold") || has("italic") || has("oblique") || has("light") ? 1 : 0);
}

}  // namespace

FontCatalog::FontCatalog(const std::vector<std::string>& folders) {
  namespace fs = std::filesystem;
  const auto addIfFont = [this](const std::string& file) {
    const std::string kind = path::extension(file);
    if (kind == ".ttf" || kind == ".otf" || kind == ".ttc" || kind == ".otc") files_.push_back({rankOf(file), file});
  };
  for (const std::string& folder : folders) {
    std::error_code error;
    if (fs::is_regular_file(path::toNative(folder), error)) addIfFont(folder);
    fs::recursive_directory_iterator entry(path::toNative(folder), fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      addIfFont(path::fromNative(entry->path()));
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

std::shared_ptr<const Face> FontCatalog::emojiCovering(char32_t c) {
  const std::scoped_lock lock(mutex_);
  for (File& file : files_) {
    if (file.rank != kEmojiRank) continue;
    for (const auto& face : file.faces()) {
      if (face->hasColor() && face->covers(c)) return face;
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
