#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>

#include "butai/core/files.hpp"

namespace butai::audio {

/// Bytes in memory, with the functions through which a C library reads them.
struct MemoryStream {
  ByteView bytes;
  std::int64_t offset = 0;

  static MemoryStream& of(void* user) { return *static_cast<MemoryStream*>(user); }
  static std::int64_t size(void* user) { return std::ssize(of(user).bytes); }
  static std::int64_t tell(void* user) { return of(user).offset; }
  static std::int64_t seek(std::int64_t offset, int whence, void* user) {
    const std::int64_t base = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? tell(user) : size(user));
    return of(user).offset = base + std::clamp(offset, -base, size(user) - base);
  }
  static std::int64_t read(void* out, std::int64_t wanted, void* user) {
    const auto count = std::clamp<std::int64_t>(wanted, 0, size(user) - tell(user));
    std::copy_n(of(user).bytes.data() + tell(user), count, static_cast<std::uint8_t*>(out));
    of(user).offset += count;
    return count;
  }
};

}  // namespace butai::audio
