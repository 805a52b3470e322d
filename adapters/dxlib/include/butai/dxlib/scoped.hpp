#pragma once

#include <memory>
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

/// Owns a graph, which DxLib deletes by itself at `InitGraph`, at a change of screen mode and at its end. A later graph
/// of the game's may get the same number, so DxLib is asked to overwrite ours when it does.
class Graph {
 public:
  explicit Graph(int value) : value_(new int(value)) {
    if (*this) DxLib::SetDeleteHandleFlag(value, value_.get());
  }

  explicit operator bool() const { return get() > 0; }
  /// -1 once it is gone.
  [[nodiscard]] int get() const { return value_ ? *value_ : -1; }

 private:
  struct Delete {
    void operator()(int* graph) const {
      const std::unique_ptr<int> owned(graph);
      if (*graph <= 0 || DxLib::DxLib_IsInit() == FALSE) return;
      DxLib::SetDeleteHandleFlag(*graph, nullptr);
      const AsyncLoading now(FALSE);
      DxLib::DeleteGraph(*graph);
    }
  };

  std::unique_ptr<int, Delete> value_;
};

}  // namespace butai::dxlib::detail
