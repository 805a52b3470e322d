#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <utility>

namespace butai {

class Node;

namespace detail {
void retain(Node& node);
void release(Node& node);
bool isAlive(const Node& node);
[[noreturn]] void throwEmptyRef(const std::string* sought);
}  // namespace detail

/// A handle to a node, which may be kept for ever. Once the node is removed the handle tests false, and calls through
/// it are harmless: they reach a node that is never again updated, drawn or picked. Only a handle that never had a
/// node, such as the result of a failed `find`, throws std::logic_error when it is used, with the name sought.
template <class T = Node>
class Ref {
 public:
  Ref() = default;
  /// A handle to a node. One to a subclass converts to one to its base.
  Ref(T& node) : Ref(static_cast<Node*>(&node)) {}
  Ref(const Ref& other) : Ref(other.node_, other.sought_) {}
  Ref(Ref&& other) noexcept : node_(std::exchange(other.node_, nullptr)), sought_(std::move(other.sought_)) {}
  template <class U>
    requires(!std::same_as<U, T> && std::derived_from<U, T>)
  Ref(const Ref<U>& other) : Ref(other.node_, other.sought_) {}
  ~Ref() {
    if (node_ != nullptr) detail::release(*node_);
  }
  Ref& operator=(Ref other) noexcept {
    std::swap(node_, other.node_);
    sought_.swap(other.sought_);
    return *this;
  }

  /// Whether the node is still on its stage.
  explicit operator bool() const { return node_ != nullptr && detail::isAlive(*node_); }
  /// The node, or null if it is gone.
  [[nodiscard]] T* get() const { return *this ? static_cast<T*>(node_) : nullptr; }

  /// The node, even if it is removed.
  T* operator->() const { return &**this; }
  T& operator*() const {
    if (node_ == nullptr) detail::throwEmptyRef(sought_.get());
    return static_cast<T&>(*node_);
  }

  /// The same node as a U, or an empty handle if it is not one.
  template <class U>
  [[nodiscard]] Ref<U> as() const {
    return Ref<U>(dynamic_cast<U*>(node_) != nullptr ? node_ : nullptr, sought_);
  }

  /// Whether both name the same node.
  template <class U>
  bool operator==(const Ref<U>& other) const {
    return node_ == other.node_;
  }

 private:
  template <class>
  friend class Ref;
  friend class Node;

  explicit Ref(Node* node, std::shared_ptr<const std::string> sought = {}) : node_(node), sought_(std::move(sought)) {
    if (node_ != nullptr) detail::retain(*node_);
  }

  Node* node_ = nullptr;
  std::shared_ptr<const std::string> sought_;  ///< The name that `find` did not find.
};

}  // namespace butai
