#include <algorithm>
#include <memory>

#include "butai/audio/sound.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/writer.hpp"
#include "butai/model/prototype.hpp"
#include "butai/scene/particle_effect.hpp"
#include "butai/sheets/sprite_sheet.hpp"
#include "butai/text/bitmap_font.hpp"
#include "butai/tiled/map.hpp"
#include "butai/tiled/world.hpp"
#include "check/checker.hpp"
#include "common/commands.hpp"
#include "common/file_kinds.hpp"
#include "common/folders.hpp"
#include "common/scenario.hpp"

namespace butai::tool {
namespace {

void checkEffect(Checker& checker, const std::string& path) {
  const Result<ParticleEffect> effect = checker.files.read(path).and_then(
      [&](const Bytes& content) { return ParticleEffect::parse(asText(content), path); });
  if (!checker.passes(effect)) return;
  for (std::size_t i = 0; i < effect->emitters.size(); ++i) {
    const std::string image = effect->emitters[i].imagePath(path, checker.files);
    if (image.empty()) checker.passes(effect->emitters[i].loadImage(path, checker.files));
    if (!image.empty()) checker.picture(image, path, "emitters[" + std::to_string(i) + "].image");
  }
  checker.reportLetterCase(path);
}

void checkModel(Checker& checker, const std::string& path) {
  const Result<model::Prototype> prototype = model::Prototype::load(path, checker.files);
  if (checker.passes(prototype)) {
    for (const Error& warning : prototype->description().warnings) {
      warning.code == ErrorCode::NotFound ? checker.error(warning) : checker.warning(warning);
    }
    for (const model::Picture& picture : prototype->description().pictures) {
      if (picture.missing) continue;
      if (picture.embedded.empty()) {
        checker.picture(picture.path, path, {});
      } else if (const Result<Image> image = Image::fromMemory(picture.embedded, picture.path); !image) {
        checker.error({.code = image.error().code, .file = path, .cause = image.error().message()});
      }
    }
  }
  checker.reportLetterCase(path);
}

void checkSound(Checker& checker, const std::string& path) {
  // A streamed sound would not be decoded to its end, but one that is too long for anything else is no fault.
  Result<Sound> sound = Sound::load(path, {.stream = false});
  if (!sound && sound.error().code == ErrorCode::LimitExceeded) sound = Sound::load(path, {.stream = true});
  if (checker.passes(sound) && sound->frames() == 0) checker.warning({.file = path, .cause = "the sound is empty"});
}

void checkImage(Checker& checker, const std::string& path) { checker.passes(Image::load(path)); }
void checkScenario(Checker& checker, const std::string& path) { checker.passes(playScenario(path)); }

bool looksLikeTileset(ByteView content, std::string_view path) {
  const std::string_view text = asText(content);
  const auto has = [text](std::string_view part) { return text.find(part) != std::string_view::npos; };
  const std::string extension = path::extension(path);
  return (extension == ".tsx" && has("<tileset")) ||
         (extension == ".json" && has("\"tilecount\"") && !has("\"layers\""));
}

/// A game has spreadsheets of other things too, so one that does not look like a table is an error only if it is named.
bool looksLikeStringTable(ByteView content, std::string_view path) {
  return hasExtensionAmong(path, ".csv .tsv .txt .po .pot ") && StringTable::recognizes(content);
}

struct CheckKind {
  void (*check)(Checker& checker, const std::string& path);
  bool (*recognizes)(ByteView content, std::string_view path);
  /// A file with one of these is of the kind if no kind knows its content, as when it is empty or damaged.
  std::string_view extensions;
  /// Other files name such files, and say more about their problems, so they wait their turn.
  bool isPart = false;
};

/// The first to recognise a file takes it, so kinds with a weak signature come last.
constexpr std::array kCheckKinds = {
    CheckKind{checkAtlas, [](ByteView /*content*/, std::string_view path) { return isNamedAsAtlas(path); }, "", true},
    CheckKind{checkEffect, byContent<ParticleEffect::recognizes>, ""},
    CheckKind{checkMap, byContent<tiled::Map::recognizes>, ".tmx .tmj "},
    CheckKind{checkWorld, tiled::World::recognizes, ""},
    CheckKind{checkTileset, looksLikeTileset, ".tsj ", true},
    CheckKind{checkScenario, byContent<isScenario>, ""},
    CheckKind{checkRig, byContent<Rig::recognizes>, ".skel "},
    CheckKind{checkSheet, byContent<SpriteSheet::recognizes>, "", true},
    CheckKind{checkBitmapFont, byContent<BitmapFont::recognizes>, ".fnt "},
    CheckKind{checkSound, byContent<Sound::recognizes>, ".wav .ogg .opus .flac .mp3 "},
    CheckKind{checkImage, byContent<Image::recognizes>, ".png .jpg .jpeg .webp .gif .bmp .tga ", true},
    CheckKind{checkStringTable, looksLikeStringTable, ".po .pot "},
    CheckKind{checkModel, model::Description::recognizes, ".gltf .glb .fbx .c3t .c3b "},
};

/// Null for a file that is none of Butai's business. One that the user named must be.
const CheckKind* checkKindOf(Checker& checker, const std::string& path, bool wasNamed) {
  const std::string extension = path::extension(path);
  // A model's raw buffers can look like anything.
  if (extension == ".bin" && !wasNamed) return nullptr;
  const Result<Bytes> content = diskFiles().read(path);
  for (const CheckKind& kind : kCheckKinds) {
    if (kind.recognizes(content ? ByteView(*content) : ByteView(), path)) return &kind;
  }
  for (const CheckKind& kind : kCheckKinds) {
    if (hasExtensionAmong(path, kind.extensions)) return &kind;
    if (wasNamed && kind.check == checkStringTable && hasExtensionAmong(path, ".csv .tsv ")) return &kind;
  }
  if (!wasNamed && extension != ".json" && extension != ".plist") return nullptr;
  if (!checker.passes(content)) return nullptr;
  if (content->empty()) {
    checker.error({.file = path, .cause = "the file is empty"});
  } else if (wasNamed) {
    checker.error({.code = ErrorCode::Unsupported,
                   .file = path,
                   .cause = "the file is not a rig, atlas, sheet, bitmap font, map, world, tileset, model, effect, "
                            "sound, image, string table or scenario"});
  }
  return nullptr;
}

Checker checkPath(const std::string& given) {
  const bool whole = isFolder(given);
  Checker checker(whole ? path::normalized(given) : path::folder(path::normalized(given)));
  const FolderListing listing = whole ? filesBelow(given) : FolderListing{.files = {path::normalized(given)}};
  for (const Error& unread : listing.failures) checker.error(unread);
  std::vector<std::pair<const CheckKind*, std::string>> work;
  for (const std::string& file : listing.files) {
    if (const CheckKind* kind = checkKindOf(checker, file, !whole)) work.emplace_back(kind, file);
  }
  // An atlas or a tileset has its turn before the images that it names.
  for (const int turn : {0, 1, 2}) {
    for (const auto& [kind, file] : work) {
      const int own = kind->check == checkImage ? 2 : static_cast<int>(kind->isPart);
      if (own == turn && checker.firstVisit(file)) kind->check(checker, file);
    }
  }
  checker.hasAllStringTables &= whole;
  checkStringsTogether(checker);
  return checker;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string_view nameOf(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

std::string reportAsJson(const Checker& checker, std::size_t errors) {
  json::Writer out;
  out.beginObject().member("files", checker.filesVisited()).member("errors", errors);
  out.member("warnings", checker.problems().size() - errors).key("problems").beginArray();
  for (const auto& [severity, kind, detail] : checker.problems()) {
    out.beginObject().member("severity", nameOf(severity)).member("kind", kind).member("file", detail.file);
    out.member("place", detail.place).member("cause", detail.cause).member("remedy", detail.remedy).endObject();
  }
  return out.endArray().endObject().text() + '\n';
}

std::string reportAsText(const Checker& checker, std::size_t errors) {
  std::string text;
  for (const Problem& problem : checker.problems()) {
    text.append(nameOf(problem.severity)).append(": ").append(problem.detail.message()).append("\n");
  }
  return text + counted(checker.filesVisited(), "file") + " checked: " + counted(errors, "error") + ", " +
         counted(checker.problems().size() - errors, "warning") + '\n';
}

Result<> runCheck(const std::string& given, bool asJson) {
  const Checker checker = checkPath(given);
  const auto errors =
      static_cast<std::size_t>(std::ranges::count(checker.problems(), Severity::Error, &Problem::severity));
  if (Result<> printed = printResult((asJson ? reportAsJson : reportAsText)(checker, errors)); !printed) return printed;
  if (errors == 0) return {};
  return failure({.file = given, .cause = "the check found " + counted(errors, "error")});
}

}  // namespace

Command checkCommand() {
  struct Arguments {
    std::string path;
    bool json = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {
      "check",
      "Report every problem in an asset or a folder of them. Errors give status 1, and warnings 0",
      {{"PATH", "A file or a folder", &arguments->path, true}, {"--json", "Print one line of JSON", &arguments->json}},
      [arguments] { return runCheck(arguments->path, arguments->json); }};
}

}  // namespace butai::tool
