#include "butai/scene/scene.hpp"

#include <cmath>

#include "butai/core/internal/scoped_flag.hpp"
#include "butai/core/internal/scramble.hpp"
#include "butai/scene/canvas.hpp"
#include "butai/scene/internal/picking.hpp"
#include "butai/strings/strings.hpp"
#include "scene/node_extra.hpp"

namespace butai {

Scene::Scene(Services& services)
    : services_(&services), pointers_(std::make_unique<PointerRouter>()), seed_(services.seed) {
  if (services.strings == nullptr) ownStrings_ = std::make_unique<Strings>(services.assets);
  root_ = new Layer(*this);
}

Scene::~Scene() = default;

Scene::Owner Scene::create(Services& services) { return Owner(new Scene(services)); }

void Scene::Close::operator()(Scene* scene) const {
  scene->close();
  scene->release();
}

void Scene::close() {
  if (!closed_) {
    root_->markRemoved();
    pointers_.reset();
    detail::retain(*root_);
    closed_ = true;
    freeAtFrameEnd(*root_);
  }
  while (!systems_.empty()) {
    const std::unique_ptr<System> last = std::move(systems_.back());
    systems_.pop_back();
  }
}

void Scene::release() {
  // The root stays for as long as any other node, which may ask for it.
  --references_;
  if (references_ == 0) {
    delete this;
  } else if (references_ == 1 && closed_ && root_ != nullptr) {
    detail::release(*std::exchange(root_, nullptr));
  }
}

Strings& Scene::strings() const { return ownStrings_ ? *ownStrings_ : *services_->strings; }

std::uint64_t Scene::nextSeed() { return scrambled(std::exchange(seed_, seed_ + kGoldenRatio)); }

std::optional<Hit> Scene::pick(Vec2 screenPoint) const {
  Hit hit = Picker::pick(*root_, screenPoint, Picker::Purpose::Any).hit;
  if (!hit.node) return std::nullopt;
  return hit;
}

void Scene::warnOnce(std::span<const Error> warnings) {
  for (const Error& warning : warnings) {
    if (warned_.insert(warning.message()).second) warn(warning);
  }
}

void Scene::noteInputFrame() {
  if (frame_ != input().frame()) previousFrame_ = std::exchange(frame_, input().frame());
}

void Scene::freeze(Seconds duration) {
  if (duration > frozenFor_ && std::isfinite(duration)) frozenFor_ = duration;
}

void Scene::beginFrame(Seconds unscaledElapsed) {
  noteInputFrame();
  frameBegun_ = true;
  wantsFastForward_ = false;
  unscaledElapsed_ = unscaledElapsed;
  unscaledTime_ += unscaledElapsed;
  unfrozenShare_ = 1;
  if (frozen()) {
    constexpr double kRounding = 1e-9;
    const double over = unscaledElapsed - frozenFor_;
    unfrozenShare_ = over > kRounding ? over / unscaledElapsed : 0;
    frozenFor_ = over < -kRounding ? -over : 0;
  }
  input().beginFrame(unscaledElapsed);
  strings().update();
  for (std::size_t done = 0; done < systems_.size();) systems_[done++]->beginFrame();
}

void Scene::routePointers() {
  noteInputFrame();
  if (pointers_) pointers_->route(*this);
}

// Actions move things first, then nodes react, then systems pose and simulate in batches, and last `lateUpdate` follows
// the results. Any callback may add or remove nodes, so lists are walked by index, a removed node leaves a null behind,
// and nothing is freed before the end.
void Scene::update(Seconds elapsed) {
  const ScopedFlag updating(inUpdate_);
  if (updating.wasSet()) {
    return warn({.code = ErrorCode::InvalidArgument, .cause = "Scene::update does nothing inside an update"});
  }
  if (!frameBegun_) beginFrame(elapsed);
  frameBegun_ = false;
  elapsed = elapsed_ = elapsed * unfrozenShare_;
  time_ += elapsed;
  for (std::size_t done = 0; done < systems_.size();) systems_[done++]->earlyUpdate(elapsed);
  // Nodes that join the list on the way begin in the next frame, and systems run in the frame that makes them.
  for (std::size_t done = 0, count = updating_.size(); done < count;) {
    if (Node* node = updating_[done++]) node->runUpdate();
  }
  for (std::size_t done = 0; done < systems_.size();) systems_[done++]->update(elapsed);
  for (std::size_t done = 0; done < updating_.size();) {
    Node* node = updating_[done++];
    if (node != nullptr && node->extra_->updates) node->lateUpdate(node->ownElapsed());
  }

  std::size_t kept = 0;
  for (Node* node : updating_) {
    if (node == nullptr) continue;
    const bool stays = node->extra_->updates || !node->extra_->callbacks.empty();
    node->extra_->placeInUpdates = stays ? kept : Node::Extra::kNotListed;
    if (stays) updating_[kept++] = node;
  }
  updating_.resize(kept);
  freeRemoved();
}

void Scene::freeAtFrameEnd(Node& node) {
  removed_.push_back(&node);
  if (closed_) freeRemoved();
}

void Scene::freeRemoved() {
  while (!removed_.empty()) {
    Node* node = removed_.back();
    removed_.pop_back();
    node->removed();
    node->releaseContents();
    detail::release(*node);
  }
}

void Scene::draw(gfx::Renderer& renderer) { Canvas(renderer, *root_).drawChild(*root_); }

}  // namespace butai
