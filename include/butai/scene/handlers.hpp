#pragma once

#include <functional>
#include <list>
#include <utility>

namespace butai::detail {

/// The functions that a node's `onX` has added. A running one may add another, which waits for the next call, or
/// remove the node, which ends this one.
template <class... Args>
class Handlers {
 public:
  /// A removed node takes none, since nothing would clear them and they may hold its handle.
  void add(const auto& node, std::function<void(Args...)> handler) {
    if (handler && node.alive()) all_.push_back(std::move(handler));
  }
  /// They are moved out first, because their destructors may use the node.
  void clear() { std::exchange(all_, {}).clear(); }
  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] std::size_t size() const { return all_.size(); }

  void call(const auto& node, Args... args) const { callFirst(size(), node, args...); }
  void callFirst(std::size_t count, const auto& node, Args... args) const {
    for (auto next = all_.begin(); count > 0 && node.alive(); --count) (*next++)(args...);
  }

 private:
  std::list<std::function<void(Args...)>> all_;
};

}  // namespace butai::detail
