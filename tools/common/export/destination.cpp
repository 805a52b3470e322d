#include "common/export/destination.hpp"

#include <algorithm>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "common/command_line.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

constexpr std::size_t kLongestClipName = 120;

bool isWindowsDevice(std::string_view name) {
  std::string stem = lowerAscii(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  const bool isPort = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] <= '9';
  return isPort || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" || stem == "conin$" ||
         stem == "conout$";
}

/// Splits a stem at "%d" or "%03d". False if it has neither.
bool takePattern(OutputName& name) {
  for (std::size_t at = name.stem.find('%'); at != std::string::npos; at = name.stem.find('%', at + 1)) {
    const std::string_view rest = std::string_view(name.stem).substr(at + 1);
    const bool padded = rest.size() >= 3 && rest[0] == '0' && rest[1] >= '1' && rest[1] <= '9' && rest[2] == 'd';
    if (!padded && !rest.starts_with('d')) continue;
    name.digits = padded ? static_cast<std::size_t>(rest[1] - '0') : 1;
    name.afterNumber = rest.substr(padded ? 3 : 1);
    name.stem.resize(at);
    return true;
  }
  return false;
}

const FormatInfo& infoOf(Format format) { return kFormats[static_cast<std::size_t>(format)]; }

}  // namespace

std::string safeName(std::string_view name) {
  static constexpr std::string_view kSpecial = "/\\:*?\"<>|~\x7F";
  const auto isSpecial = [](char c) { return c < ' ' || kSpecial.find(c) != std::string_view::npos; };
  std::string safe = withValidUtf8(name, [](char) { return std::string("_"); }, isSpecial);
  if (safe.empty()) return "_";
  for (char* end : {&safe.front(), &safe.back()}) {
    if (*end == '.' || *end == ' ') *end = '_';
  }
  return isWindowsDevice(safe) ? '_' + safe : safe;
}

std::string OutputName::path() const { return path::join(folder, stem + extension); }

std::string OutputName::framePath(int frame) const {
  const std::string number = std::to_string(frame);
  return path::join(
      folder, stem + std::string(digits - std::min(digits, number.size()), '0') + number + afterNumber + extension);
}

std::optional<int> OutputName::frameOf(std::string_view fileName) const {
  if (!fileName.starts_with(stem)) return std::nullopt;
  // Digits may follow the number, so it is cut out by its length.
  const std::size_t around = stem.size() + afterNumber.size() + extension.size();
  const std::string_view number = fileName.substr(stem.size(), fileName.size() - std::min(around, fileName.size()));
  const int frame = parseNumber<int>(number).value_or(-1);
  return frame >= 0 && path::fileName(framePath(frame)) == fileName ? std::optional(frame) : std::nullopt;
}

Result<Destination> Destination::parse(const std::string& output, std::optional<Format> format, bool several) {
  const std::string extension = path::extension(output);
  const auto place = static_cast<std::size_t>(
      std::ranges::find_if(kFormats, [&](const FormatInfo& each) { return each.extension == extension; }) -
      kFormats.begin());
  Destination destination;
  OutputName& name = destination.given_;
  if (place == kFormats.size()) {
    if (!format || !(extension.empty() || several || isFolder(output))) {
      return usageError(
          "the output must end in .png, .atlas, .gif, .webp, .mp4 or .webm, or be a folder with --format");
    }
    name = {.format = *format, .folder = output};
    destination.namesClips_ = true;
    return destination;
  }
  name = {.format = format.value_or(static_cast<Format>(place)),
          .folder = path::folder(output),
          .stem = std::string(path::stem(output))};
  if (extension == ".png" && format.value_or(Format::Frames) == Format::Frames && takePattern(name)) {
    name.format = Format::Frames;
    destination.hasPattern_ = true;
  }
  if (extension == infoOf(name.format).extension) {
    name.extension = path::fileName(output).substr(path::stem(output).size());
  } else if (name.format != Format::Sheet || extension != ".png") {
    return usageError(std::string("--format ") + infoOf(name.format).word + " does not write " + extension);
  }
  destination.namesClips_ = several;
  if (!several && name.format != Format::Frames) name.named = path::normalized(output);
  return destination;
}

Result<> Destination::prepare() const {
  if (given_.folder.empty() || (!namesClips_ && format() != Format::Frames)) return {};
  std::error_code problem;
  std::filesystem::create_directories(path::toNative(given_.folder), problem);
  if (!problem) return {};
  return failure(
      {.code = ErrorCode::WriteFailed, .file = given_.folder, .cause = "cannot make the folder: " + problem.message()});
}

OutputName Destination::nameFor(std::string_view clip) {
  OutputName name = given_;
  if (name.extension.empty()) name.extension = infoOf(format()).extension;
  if (namesClips_) {
    const std::string base = safeName(clip.substr(0, kLongestClipName));
    std::string distinct = base;
    // Windows and macOS do not tell "Run" from "run".
    for (int copy = 2; !taken_.insert(lowerAscii(distinct)).second; ++copy)
      distinct = base + '-' + std::to_string(copy);
    name.stem.append(name.stem.empty() || hasPattern_ ? "" : "-").append(distinct);
  }
  if (format() == Format::Frames && (namesClips_ || !hasPattern_)) name.stem += '_';
  return name;
}

}  // namespace butai::tool
