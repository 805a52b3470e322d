#include "butai/app/stage.hpp"

#include <stdexcept>

namespace butai {

Scene& Stage::scene() const {
  if (!scene_) throw std::logic_error("a Stage has no scene or App while it is being made: build it in create()");
  return *scene_;
}

App& Stage::app() const {
  (void)scene();
  return *app_;
}

Audio& Stage::audio() const { return scene().system<Audio>(); }

}  // namespace butai
