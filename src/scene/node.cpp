#include "butai/scene/node.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "butai/scene/canvas.hpp"
#include "butai/scene/internal/prefetch.hpp"
#include "butai/scene/scene.hpp"
#include "scene/node_extra.hpp"

namespace butai {

void detail::retain(Node& node) { ++node.references_; }

void detail::release(Node& node) {
  if (--node.references_ > 0) return;
  Scene& scene = node.scene();
  ++scene.references_;  // The scene outlasts the whole destructor.
  delete &node;
  scene.release();
}

bool detail::isAlive(const Node& node) { return node.alive(); }

void detail::throwEmptyRef(const std::string* sought) {
  if (sought == nullptr) throw std::logic_error("this Ref never had a node");
  throw std::logic_error("find(\"" + *sought + "\") found no node of that name and type, and its empty Ref was used");
}

Node::Node(Scene& scene) : scene_(&scene) { ++scene.references_; }

Node::~Node() {
  // There is something left to undo only if a constructor threw, or a removed node was given more.
  markRemoved();
  releaseContents();
  if (hasOwnTime_) --scene_->nodesWithOwnTime_;
  --scene_->references_;
}

Node::Extra& Node::extra() {
  if (!extra_) extra_ = std::make_unique<Extra>();
  return *extra_;
}

void Node::adopt(Node& child) {
  if (removed_ || child.removed_) {
    child.markRemoved();
    scene_->freeAtFrameEnd(child);
    return;
  }
  Extra& own = extra();
  // Dropping the gaps now keeps the list short under a node that is never drawn.
  if (own.gaps > 16 && own.gaps > own.children.size() / 2) (void)sortedChildren();
  own.unsorted |=
      !own.children.empty() && (own.children.back() == nullptr || own.children.back()->order_ > child.order_);
  child.parent_ = this;
  child.place_ = static_cast<std::uint32_t>(own.children.size());
  child.addedAs_ = own.added++;
  own.children.push_back(&child);
  if (child.leadsToHandlers_) markPathToHandlers();
}

void Node::leaveParent() {
  Extra& family = *std::exchange(parent_, nullptr)->extra_;
  family.children[place_] = nullptr;
  ++family.gaps;
  drawnByHand_ = false;
}

void Node::markRemoved() {
  removed_ = true;
  if (!extra_) return;
  if (extra_->placeInUpdates != Extra::kNotListed) {
    scene_->updating_[std::exchange(extra_->placeInUpdates, Extra::kNotListed)] = nullptr;
  }
  for (Node* child : extra_->children) {
    if (child != nullptr) child->markRemoved();
  }
}

void Node::releaseContents() {
  if (!extra_) return;
  for (Node* child : std::exchange(extra_->children, {})) {
    if (child == nullptr) continue;
    child->parent_ = nullptr;
    child->removed();
    child->releaseContents();
    detail::release(*child);
  }
  extra_->gaps = 0;
  extra_->callbacks.clear();
  extra_->handlers.clear();
  extra_->wheelHandlers.clear();
}

void Node::remove() {
  if (removed_ || parent_ == nullptr) return;
  leaveParent();
  markRemoved();
  scene_->freeAtFrameEnd(*this);
}

void Node::removeChildren() {
  if (!extra_) return;
  for (Node* child : extra_->children) {
    if (child != nullptr) child->remove();
  }
}

bool Node::setParent(Node& parent) {
  if (removed_ || parent.removed_ || parent_ == nullptr || parent.scene_ != scene_) return false;
  for (const Node* above = &parent; above != nullptr; above = above->parent_) {
    if (above == this) return false;
  }
  leaveParent();
  parent.adopt(*this);
  return true;
}

const std::vector<Node*>& Node::sortedChildren() const {
  Extra& own = *extra_;
  if (own.gaps == 0 && !own.unsorted && !own.sortsByY) return own.children;
  bool moved = std::exchange(own.gaps, 0) > 0;
  if (moved) std::erase(own.children, nullptr);
  const auto key = [byY = own.sortsByY](const Node* node) {
    const float y = node->local_.origin.y;
    return std::tuple(node->order_, byY && !std::isnan(y) ? y : 0, node->addedAs_);
  };
  if ((std::exchange(own.unsorted, false) || own.sortsByY) && !std::ranges::is_sorted(own.children, {}, key)) {
    std::ranges::sort(own.children, {}, key);
    moved = true;
  }
  for (std::uint32_t i = 0; moved && i < own.children.size(); ++i) own.children[i]->place_ = i;
  return own.children;
}

std::vector<Ref<Node>> Node::children() const {
  std::vector<Ref<Node>> handles;
  forEachChild([&](Node& child) { handles.emplace_back(child); });
  return handles;
}

bool Node::hasChildren() const { return extra_ && extra_->children.size() > extra_->gaps; }

Layer* Node::layer() const {
  const Node* node = removed_ ? nullptr : this;
  while (node != nullptr && !node->isLayer_) node = node->parent_;
  return static_cast<Layer*>(const_cast<Node*>(node));
}

std::string_view Node::name() const { return extra_ ? std::string_view(extra_->name) : std::string_view(); }
void Node::setName(std::string name) { extra().name = std::move(name); }

Node* Node::findIf(std::string_view name, bool (*accept)(const Node*)) const {
  if (!extra_) return nullptr;
  for (Node* child : extra_->children) {
    if (child == nullptr) continue;
    if (child->name() == name && accept(child)) return child;
    if (Node* found = child->findIf(name, accept)) return found;
  }
  return nullptr;
}

std::shared_ptr<const std::string> Node::sharedName(std::string_view name) const {
  // A game may ask in each frame whether a node is there, and that must not allocate.
  constexpr std::size_t kMostKept = 64;
  auto& kept = scene_->missedNames_;
  const auto found = std::ranges::find_if(kept, [name](const auto& each) { return *each == name; });
  if (found != kept.end()) return *found;
  if (kept.size() == kMostKept) kept.erase(kept.begin());
  return kept.emplace_back(std::make_shared<const std::string>(name));
}

float Node::shownOpacity() const {
  float share = 1;
  for (const Node* node = this; node != nullptr; node = node->parent_) {
    share *= node->visible_ ? node->opacity_ * node->color_.a : 0;
  }
  return share > 0 ? share : 0;
}

void Node::setOrder(int order) {
  if (std::exchange(order_, order) != order && parent_ != nullptr) parent_->extra_->unsorted = true;
}

bool Node::sortsByY() const { return extra_ && extra_->sortsByY; }

void Node::setSortsByY(bool sorts) {
  extra().sortsByY = sorts;
  extra_->unsorted = true;
}

void Node::refreshStyled() {
  styled_ = extra_->clip || extra_->groupOpacity || extra_->silhouette.width > 0 || extra_->shader ||
            extra_->shader.error() != nullptr || extra_->effects;
}

std::optional<Rect> Node::clipRect() const { return extra_ ? extra_->clip : std::nullopt; }

void Node::setClipRect(std::optional<Rect> area) {
  extra().clip = area;
  refreshStyled();
}

void Node::setFadesAsGroup(bool asGroup) {
  extra().groupOpacity = asGroup;
  refreshStyled();
}

Silhouette Node::silhouette() const { return extra_ ? extra_->silhouette : Silhouette{}; }

void Node::setSilhouette(const Silhouette& silhouette) {
  extra().silhouette = silhouette;
  refreshStyled();
}

void Node::setShader(const AssetArg<Shader>& shader) {
  const Asset<Shader> chosen = shader.get(scene_->assets());
  extra().shader = chosen;
  extra_->shaderChecked = false;
  refreshStyled();
}

Uniforms& Node::uniforms() { return extra().uniforms; }

void Node::setUpdating(bool updating) {
  extra().updates = updating;
  if (updating) joinUpdates();
}

void Node::joinUpdates() {
  if (removed_ || extra_->placeInUpdates != Extra::kNotListed) return;
  extra_->placeInUpdates = scene_->updating_.size();
  scene_->updating_.push_back(this);
}

void Node::onUpdate(std::function<void(Seconds)> callback) {
  extra().callbacks.add(*this, std::move(callback));
  joinUpdates();
}

void Node::runUpdate() {
  const Seconds elapsed = ownElapsed();
  Extra& own = *extra_;
  const std::size_t count = own.callbacks.size();  // Those added from here on begin in the next frame.
  if (own.updates) update(elapsed);
  own.callbacks.callFirst(count, *this, elapsed);
}

void Node::markPathToHandlers() {
  for (Node* node = this; node != nullptr; node = node->parent_) node->leadsToHandlers_ = true;
}

void Node::onPointer(std::function<void(const PointerEvent&)> handler) {
  extra().handlers.add(*this, std::move(handler));
  markPathToHandlers();
}

void Node::onWheel(std::function<bool(const WheelEvent&)> handler) {
  if (!handler) return;
  extra().wheelHandlers.add(
      *this, [turn = std::move(handler)](const WheelEvent& event, bool& taken) { taken = taken || turn(event); });
  markPathToHandlers();
}

void Node::setBlocksPointer(bool blocks) {
  blocksPointer_ = blocks;
  if (blocks) markPathToHandlers();
}

void Node::onClick(std::function<void()> handler) {
  if (!handler) return;
  onPointer([click = std::move(handler)](const PointerEvent& event) {
    if (event.type == PointerEvent::Type::Click) click();
  });
}

// A child's child lies three pointers away, each to a block of its own. In a crowd none of those is in the cache, so
// the nearer a child's turn comes, the further down it is fetched.
void Node::Extra::prefetchBelowChildrenFrom(std::size_t next) const {
  constexpr std::size_t kPointers = 6, kTurnsApart = 2;
  if (next + (kPointers * kTurnsApart) >= children.size()) return;
  const auto firstChildOf = [](const Node* node) -> const Node* {
    return node != nullptr && node->extra_ && !node->extra_->children.empty() ? node->extra_->children.front()
                                                                              : nullptr;
  };
  for (std::size_t pointer = 0; pointer < kPointers; ++pointer) {
    const Node* node = children[next + ((kPointers - 1 - pointer) * kTurnsApart)];
    if (pointer >= 3) node = firstChildOf(node);
    if (node == nullptr || !node->extra_) continue;
    if (pointer % 3 == 0) prefetchBytes(node->extra_.get(), kHotBytes);
    if (pointer % 3 == 1) prefetchBytes(static_cast<const void*>(node->extra_->children.data()));
    // With room for the members of a small subclass.
    if (pointer % 3 == 2 && firstChildOf(node) != nullptr) prefetchBytes(firstChildOf(node), sizeof(Node) + 64);
  }
}

void Node::drawTree(Canvas& canvas) {
  if (!extra_ || extra_->children.empty()) return draw(canvas);
  bool drawn = false;
  forEachChild([&](Node& child) {
    if (child.extra_) extra_->prefetchBelowChildrenFrom(child.place_ + 1);
    if (child.order_ >= 0 && !std::exchange(drawn, true)) draw(canvas);
    if (!child.drawnByHand_) canvas.drawChild(child);
  });
  if (!drawn) draw(canvas);
}

}  // namespace butai
