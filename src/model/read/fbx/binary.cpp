// Binary FBX. A record is its end's offset, the count and size of its values, its name, the values, and then its
// children up to a record of zeros.

#include <bit>

#include <fmt/format.h>
#include <zlib.h>

#include "model/read/fbx/records.hpp"

namespace butai::model::fbx {
namespace {

std::uint64_t littleEndian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
  return value;
}

/// The size of a number, by its type's letter in lower case; 0 for no such type.
std::size_t numberSize(char type) {
  constexpr std::string_view kTypes = "bczyifld";
  constexpr std::array<std::size_t, 8> kSizes = {1, 1, 1, 2, 4, 4, 8, 8};
  const std::size_t found = kTypes.find(type);
  return found == std::string_view::npos ? 0 : kSizes[found];
}

void addStoredNumber(Record& record, char type, std::string_view bytes) {
  const std::uint64_t bits = littleEndian(bytes);
  if (type == 'f') return record.numbers.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  if (type == 'd') return record.numbers.push_back(std::bit_cast<double>(bits));
  const std::size_t unused = 64 - (8 * bytes.size());
  record.addInteger(static_cast<std::int64_t>(bits << unused) >> unused);
}

class BinaryParser {
 public:
  BinaryParser(std::string_view content, NumberBudget& budget) : content_(content), budget_(budget) {}

  RecordTree parse() {
    if (take(23).back() != 0) refuse("byte 22", "big-endian FBX is not read", ErrorCode::Unsupported);
    RecordTree tree{.version = static_cast<int>(integer(4))};
    offsetSize_ = tree.version >= 7500 ? 8 : 4;
    while (readRecord(tree.root, content_.size(), 0)) {
    }
    return tree;
  }

 private:
  [[noreturn]] void fail(std::string cause) const { refuse(fmt::format("byte {}", at_), std::move(cause)); }

  std::string_view take(std::uint64_t size) {
    if (size > content_.size() - at_) fail("the FBX file ends too early");
    const std::string_view bytes = content_.substr(at_, static_cast<std::size_t>(size));
    at_ += bytes.size();
    return bytes;
  }

  std::uint64_t integer(std::size_t size) { return littleEndian(take(size)); }

  /// False for the record of zeros.
  bool readRecord(Record& parent, std::uint64_t parentEnd, std::size_t depth) {
    const std::size_t start = at_;
    const std::uint64_t end = integer(offsetSize_);
    const std::uint64_t values = integer(offsetSize_);
    const std::uint64_t valueBytes = integer(offsetSize_);
    const std::string_view name = take(integer(1));
    if (end == 0) return false;
    if (end > content_.size()) fail("the FBX file ends too early");
    if (end > parentEnd || end < at_ || valueBytes > end - at_) fail("a record does not fit in its place");
    const std::size_t valuesEnd = at_ + static_cast<std::size_t>(valueBytes);
    Record& record = addRecord(parent, name, start, depth, budget_);
    for (std::uint64_t i = 0; i < values; ++i) readValue(record);
    if (at_ > valuesEnd) fail("a record's values are longer than it says");
    at_ = valuesEnd;
    while (at_ < end && readRecord(record, end, depth + 1)) {
    }
    at_ = static_cast<std::size_t>(end);
    return true;
  }

  void readValue(Record& record) {
    budget_.spend(4);
    const char letter = take(1)[0];
    if (letter == 'S' || letter == 'R') return record.texts.push_back(take(integer(4)));
    const auto type = static_cast<char>(letter | 0x20);
    const std::size_t size = numberSize(type);
    if (size == 0) fail("a value is of no known type");
    if (letter != type) return addStoredNumber(record, type, take(size));

    const auto count = static_cast<std::size_t>(integer(4));
    const bool deflated = integer(4) != 0;
    std::string_view bytes = take(integer(4));
    constexpr std::uint64_t kBestDeflateRatio = 1032;
    if (count > bytes.size() * (deflated ? kBestDeflateRatio : 1) / size) fail("an array is shorter than it says");
    budget_.spend(count);
    budget_.spend(count);  // A double takes the room of two floats.
    std::string unpacked;
    if (deflated && count > 0) bytes = unpacked = inflated(bytes, count * size);
    if (record.numbers.empty()) record.numbers.reserve(count);
    for (std::size_t i = 0; i < count; ++i) addStoredNumber(record, type, bytes.substr(i * size, size));
  }

  [[nodiscard]] std::string inflated(std::string_view packed, std::size_t size) const {
    std::string bytes(size, '\0');
    auto written = static_cast<uLongf>(size);
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &written, asBytes(packed).data(),
                                  static_cast<uLong>(packed.size()));
    if (status != Z_OK || written != size) fail("a compressed array is damaged");
    return bytes;
  }

  std::string_view content_;
  NumberBudget& budget_;
  std::size_t at_ = 0;
  std::size_t offsetSize_ = 4;
};

}  // namespace

RecordTree parseBinary(std::string_view content, NumberBudget& budget) { return BinaryParser(content, budget).parse(); }

}  // namespace butai::model::fbx
