#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/internal/byte_reader.hpp"
#include "rig/load/builder.hpp"

namespace butai::rig {

/// A byte of yes-or-no bits.
struct Flags {
  std::uint8_t bits = 0;

  [[nodiscard]] bool operator[](int bit) const { return (bits >> bit & 1) != 0; }
  [[nodiscard]] std::uint8_t field(int firstBit, int width) const { return bits >> firstBit & ((1 << width) - 1); }
};

/// The primitives of the binary format. Nothing reads past the end, and no count exceeds the bytes that remain.
class ByteStream : public ByteReader {
 public:
  using ByteReader::ByteReader;

  std::uint8_t byte() { return take(1)[0]; }
  bool boolean() { return byte() != 0; }
  Flags flags() { return {byte()}; }
  std::uint16_t u16() { return static_cast<std::uint16_t>(big(2)); }
  std::uint32_t u32() { return big(4); }

  float number() {
    const auto value = std::bit_cast<float>(u32());
    if (!std::isfinite(value)) refuse("a number is not finite");
    return value;
  }
  float numberIf(bool present, float otherwise = 0) { return present ? number() : otherwise; }
  Vec2 pair() { return {number(), number()}; }

  std::int32_t varint() {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      const std::uint32_t group = byte();
      value |= (group & 0x7FU) << shift;
      if (group < 0x80) break;
    }
    return static_cast<std::int32_t>(value);
  }

  std::int32_t zigzag() {
    const auto value = static_cast<std::uint32_t>(varint());
    return static_cast<std::int32_t>((value >> 1) ^ (0 - (value & 1)));
  }

  /// A count of things that take at least `bytesEach`.
  std::uint32_t count(std::size_t bytesEach = 1) { return fitting(static_cast<std::uint32_t>(varint()), bytesEach); }

  [[nodiscard]] std::uint32_t fitting(std::uint64_t count, std::size_t bytesEach) const {
    if (count * bytesEach > remaining()) refuse("the file ends early: a count exceeds the bytes that remain");
    return static_cast<std::uint32_t>(count);
  }

  std::uint32_t index(std::size_t size, std::string_view what) { return checkedIndex(varint(), size, what); }

  std::optional<std::string_view> optionalText() {
    const auto code = static_cast<std::uint32_t>(varint());
    if (code == 0) return std::nullopt;
    return countsUtf16Units_ ? textOfUnits(code - 1) : asText(take(code - 1));
  }
  std::string_view text() { return optionalText().value_or(""); }

  /// From here on, the length of a text is not in bytes but in UTF-16 units, each stored as up to three bytes of UTF-8.
  void countUtf16Units() { countsUtf16Units_ = true; }

  /// From here on, shared texts are numbers in a table.
  void readTextTable() {
    table_.emplace(count());
    for (std::string_view& entry : *table_) entry = text();
  }

  std::optional<std::string_view> optionalSharedText() {
    if (!table_) return optionalText();
    const std::int64_t code = varint();
    if (code == 0) return std::nullopt;
    return (*table_)[checkedIndex(code - 1, table_->size(), "text")];
  }
  std::string_view sharedText() { return optionalSharedText().value_or(""); }

  Color rgba() { return Color::from({byte(), byte(), byte(), byte()}); }

 private:
  std::string_view textOfUnits(std::uint32_t units) {
    ByteReader start = static_cast<const ByteReader&>(*this);
    for (; units > 0; --units) {
      const int lead = byte() >> 4;
      take(lead == 0xE ? 2 : lead == 0xC || lead == 0xD ? 1 : 0);
    }
    return asText(start.take(offset() - start.offset()));
  }

  bool countsUtf16Units_ = false;
  std::optional<std::vector<std::string_view>> table_;
};

}  // namespace butai::rig
