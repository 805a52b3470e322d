#pragma once

#include <cstdint>
#include <string_view>

#include "butai/core/files.hpp"

namespace butai {

/// Reads the unsigned fields of a binary file, in turn or by position. `size` is at most that of the result.
class ByteReader {
 public:
  /// Errors name the `part` of the file, which must outlive the reader.
  explicit ByteReader(ByteView content, std::string_view part = {}) : content_(content), part_(part) {}

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] std::size_t remaining() const { return content_.size() - at_; }

  /// Throws a Failure at the present offset.
  [[noreturn]] void fail(std::string_view cause, ErrorCode code = ErrorCode::Malformed) const;

  /// These move on, and fail rather than pass the end.
  ByteView take(std::uint64_t size) {
    if (size > remaining()) fail("the file ends early");
    at_ += static_cast<std::size_t>(size);
    return content_.first(at_).last(static_cast<std::size_t>(size));
  }
  template <class T = std::uint32_t>
  T little(std::size_t size = sizeof(T)) {
    return littleEndian<T>(take(size));
  }
  std::uint32_t big(std::size_t size = 4) { return bigEndian(take(size)); }
  void seek(std::uint64_t offset) {
    if (offset > content_.size()) fail("the file ends early");
    at_ = static_cast<std::size_t>(offset);
  }

  /// These only look. A field that reaches past the end is 0.
  [[nodiscard]] bool holds(std::uint64_t at, std::size_t size) const {
    return at <= content_.size() && size <= content_.size() - at;
  }
  [[nodiscard]] bool says(std::uint64_t at, std::string_view text) const {
    return asText(field(at, text.size())) == text;
  }
  [[nodiscard]] std::uint32_t byteAt(std::uint64_t at) const { return bigAt(at, 1); }
  [[nodiscard]] std::uint32_t littleAt(std::uint64_t at, std::size_t size) const {
    return littleEndian(field(at, size));
  }
  [[nodiscard]] std::uint32_t bigAt(std::uint64_t at, std::size_t size) const { return bigEndian(field(at, size)); }

 private:
  [[nodiscard]] ByteView field(std::uint64_t at, std::size_t size) const {
    return holds(at, size) ? content_.subspan(static_cast<std::size_t>(at), size) : ByteView();
  }

  template <class T = std::uint32_t>
  static T littleEndian(ByteView bytes) {
    T value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= T{bytes[i]} << (8 * i);
    return value;
  }

  static std::uint32_t bigEndian(ByteView bytes) {
    // A rig is mostly such fields, and GCC makes one load only of this spelling.
    if (bytes.size() == 4) return std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    std::uint32_t value = 0;
    for (const std::uint8_t byte : bytes) value = (value << 8U) | byte;
    return value;
  }

  ByteView content_;
  std::string_view part_;
  std::size_t at_ = 0;
};

}  // namespace butai
