#include "butai/text/internal/subset_record.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include <hb-ot.h>
#include <hb.h>

namespace butai::text {
namespace {

constexpr std::string_view kSubsetRecordVersion = "1";

}  // namespace

std::optional<SubsetRecord> SubsetRecord::of(hb_face_t* face) {
  const std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)> table(
      hb_face_reference_table(face, hb_tag_from_string(kTable, 4)), hb_blob_destroy);
  unsigned size = 0;
  const char* data = hb_blob_get_data(table.get(), &size);
  std::string_view rest(data, size);
  const auto nextLine = [&] {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    return line;
  };
  if (nextLine() != kSubsetRecordVersion) return std::nullopt;
  SubsetRecord record{.wholeFile = std::string(nextLine())};
  for (std::string_view name = nextLine(); !name.empty(); name = nextLine()) record.families.emplace_back(name);
  record.letters.assign(rest.begin(), rest.end());
  return record;
}

std::string SubsetRecord::encoded() const {
  std::string text = std::string(kSubsetRecordVersion) + '\n' + wholeFile + '\n';
  for (const std::string& name : families) {
    if (!name.empty() && name.find('\n') == std::string::npos) text.append(name).append("\n");
  }
  return text.append("\n").append(asText(letters));
}

void SubsetRecord::add(char32_t letter) {
  letters.resize(std::max<std::size_t>(letters.size(), (letter / 8) + 1));
  letters[letter / 8] |= static_cast<std::uint8_t>(1U << (letter % 8));
}

bool SubsetRecord::has(char32_t letter) const {
  return letter / 8 < letters.size() && (letters[letter / 8] & (1U << (letter % 8))) != 0;
}

std::vector<std::string> familyNamesOf(hb_face_t* face) {
  unsigned count = 0;
  const hb_ot_name_entry_t* entries = hb_ot_name_list_names(face, &count);
  std::vector<std::string> names;
  for (const hb_ot_name_entry_t& entry : std::span(entries, count)) {
    if (entry.name_id != HB_OT_NAME_ID_FONT_FAMILY && entry.name_id != HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY) continue;
    std::array<char, 256> name{};
    unsigned size = name.size();
    hb_ot_name_get_utf8(face, entry.name_id, entry.language, &size, name.data());
    names.emplace_back(name.data(), size);
  }
  return names;
}

}  // namespace butai::text
