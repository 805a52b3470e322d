#pragma once

#include <utility>

#include <DxLib.h>

namespace butai::dxlib::detail {

/// Holds one of DxLib's settings at a value, and then gives the game its own back.
template <auto Get, auto Set>
class Setting {
 public:
  explicit Setting(int value) { Set(value); }
  ~Setting() { Set(saved_); }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

 private:
  int saved_ = Get();
};

using AsyncLoading = Setting<DxLib::GetUseASyncLoadFlag, DxLib::SetUseASyncLoadFlag>;

/// Up to DxLib 3.24b it has a second parameter, whose default a call through its address would lack.
inline int deleteGraph(int graph) { return DxLib::DeleteGraph(graph); }

/// Owns one of DxLib's handles. It may outlive `DxLib_End`, which frees them all.
template <auto Release>
class Handle {
 public:
  explicit Handle(int value) : value_(value) {}
  Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, -1)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Handle() {
    if (!*this || DxLib::DxLib_IsInit() == FALSE) return;
    const AsyncLoading now(FALSE);  // Otherwise DxLib would put the deletion off.
    Release(value_);
  }

  /// Failure is -1, and from `FileRead_open` also 0.
  explicit operator bool() const { return value_ > 0; }
  [[nodiscard]] int get() const { return value_; }

 private:
  int value_;
};

}  // namespace butai::dxlib::detail
