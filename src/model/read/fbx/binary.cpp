// Binary FBX. A record is its end's offset, the count and size of its values, its name, the values, and then its
// children up to a record of zeros.

#include <array>
#include <bit>

#include "butai/compression/internal/inflate.hpp"
#include "butai/core/internal/byte_reader.hpp"
#include "model/read/fbx/records.hpp"

namespace butai::model::fbx {
namespace {

/// The size of a number, by its type's letter in lower case; 0 for no such type.
std::size_t numberSize(char type) {
  constexpr std::string_view kTypes = "bczyifld";
  constexpr std::array<std::size_t, 8> kSizes = {1, 1, 1, 2, 4, 4, 8, 8};
  const std::size_t found = kTypes.find(type);
  return found == std::string_view::npos ? 0 : kSizes[found];
}

void addStoredNumber(Record& record, char type, std::size_t size, ByteReader& in) {
  const auto bits = in.little<std::uint64_t>(size);
  if (type == 'f') return record.numbers.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  if (type == 'd') return record.numbers.push_back(std::bit_cast<double>(bits));
  const std::size_t unused = 64 - (8 * size);
  record.addInteger(static_cast<std::int64_t>(bits << unused) >> unused);
}

class BinaryParser {
 public:
  BinaryParser(std::string_view content, NumberBudget& budget) : in_(asBytes(content)), budget_(budget) {}

  RecordTree parse() {
    const std::size_t size = in_.remaining();
    if (in_.take(23).back() != 0) refuse("byte 22", "big-endian FBX is not read", ErrorCode::Unsupported);
    RecordTree tree{.version = static_cast<int>(in_.little())};
    offsetSize_ = tree.version >= 7500 ? 8 : 4;
    while (readRecord(tree.root, size, 0)) {
    }
    return tree;
  }

 private:
  /// False for the record of zeros.
  bool readRecord(Record& parent, std::uint64_t parentEnd, std::size_t depth) {
    const std::size_t start = in_.offset();
    const auto end = in_.little<std::uint64_t>(offsetSize_);
    const auto values = in_.little<std::uint64_t>(offsetSize_);
    const auto valueBytes = in_.little<std::uint64_t>(offsetSize_);
    const std::string_view name = asText(in_.take(in_.little(1)));
    if (end == 0) return false;
    if (!in_.holds(end, 0)) in_.fail("the file ends early");
    const std::size_t at = in_.offset();
    if (end > parentEnd || end < at || valueBytes > end - at) in_.fail("a record does not fit in its place");
    Record& record = addRecord(parent, name, start, depth, budget_);
    for (std::uint64_t i = 0; i < values; ++i) readValue(record);
    if (in_.offset() > at + valueBytes) in_.fail("a record's values are longer than it says");
    in_.seek(at + valueBytes);
    while (in_.offset() < end && readRecord(record, end, depth + 1)) {
    }
    in_.seek(end);
    return true;
  }

  void readValue(Record& record) {
    budget_.spend(4);
    const auto letter = static_cast<char>(in_.little(1));
    if (letter == 'S' || letter == 'R') return record.texts.push_back(asText(in_.take(in_.little())));
    const auto type = static_cast<char>(letter | 0x20);
    const std::size_t size = numberSize(type);
    if (size == 0) in_.fail("a value is of no known type");
    if (letter != type) return addStoredNumber(record, type, size, in_);

    const std::size_t count = in_.little();
    const bool deflated = in_.little() != 0;
    const ByteView stored = in_.take(in_.little());
    constexpr std::uint64_t kBestDeflateRatio = 1032;
    if (count > stored.size() * (deflated ? kBestDeflateRatio : 1) / size) in_.fail("an array is shorter than it says");
    budget_.spend(count);
    budget_.spend(count);  // A double takes the room of two floats.
    const Result<Bytes> unpacked = deflated && count > 0 ? inflated(stored, count * size) : Bytes();
    if (!unpacked || (deflated && unpacked->size() != count * size)) in_.fail("a compressed array is damaged");
    ByteReader numbers(deflated ? *unpacked : stored);
    if (record.numbers.empty()) record.numbers.reserve(count);
    for (std::size_t i = 0; i < count; ++i) addStoredNumber(record, type, size, numbers);
  }

  ByteReader in_;
  NumberBudget& budget_;
  std::size_t offsetSize_ = 4;
};

}  // namespace

RecordTree parseBinary(std::string_view content, NumberBudget& budget) { return BinaryParser(content, budget).parse(); }

}  // namespace butai::model::fbx
