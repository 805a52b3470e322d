#include "model/read/foreign_formats.hpp"

#include <array>

#include <fmt/format.h>

#include "butai/core/path.hpp"

namespace butai::model {
namespace {

struct ForeignFormat {
  std::string_view signature, extension, name, remedy;
};

constexpr std::string_view kFromMmd = "import it into Blender with the MMD Tools add-on, and export it as glTF or FBX";
constexpr std::string_view kFromMetasequoia = "export it from Metasequoia as glTF, FBX or OBJ";

constexpr std::array kForeignFormats = {
    ForeignFormat{"MV11", ".mv1", "DxLib's MV1",
                  "use the FBX or X file that it was made from, or save it as an X file with DxLib's Model Viewer"},
    ForeignFormat{"PMX ", ".pmx", "MikuMikuDance's PMX", kFromMmd},
    ForeignFormat{std::string_view("Pmd\0", 4), "", "MikuMikuDance's PMD", kFromMmd},
    ForeignFormat{"Vocaloid Motion Data", ".vmd", "MikuMikuDance's motion format VMD",
                  "import it with its model into Blender with the MMD Tools add-on, and export them as glTF or FBX"},
    ForeignFormat{"Metasequoia Document", ".mqo", "Metasequoia's MQO", kFromMetasequoia},
    ForeignFormat{"", ".mqoz", "Metasequoia's MQOZ", kFromMetasequoia},
};

}  // namespace

std::optional<Error> foreignFormatError(std::string_view content, std::string_view path) {
  const std::string extension = path::extension(path);
  for (const bool byName : {false, true}) {
    for (const ForeignFormat& format : kForeignFormats) {
      const std::string_view sign = byName ? format.extension : format.signature;
      if (sign.empty() || !(byName ? extension == sign : content.starts_with(sign))) continue;
      return Error{.code = ErrorCode::Unsupported,
                   .cause = fmt::format("this is {}, which Butai does not read", format.name),
                   .remedy = std::string(format.remedy)};
    }
  }
  return std::nullopt;
}

}  // namespace butai::model
