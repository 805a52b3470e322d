#pragma once

// The whole framework. Link `butai::butai`. Coroutines are apart, in butai/scripts/script.hpp, since many games have a
// `Script` of their own.

#include <chrono>

#include "butai/app/app.hpp"
#include "butai/archive/archives.hpp"
#include "butai/core/path.hpp"
#include "butai/core/pixels.hpp"
#include "butai/effects/post_effects.hpp"
#include "butai/rig/crowd.hpp"
#include "butai/scene/canvas.hpp"
#include "butai/scene/character.hpp"
#include "butai/scene/flipbook.hpp"
#include "butai/scene/layer3d.hpp"
#include "butai/scene/model.hpp"
#include "butai/scene/particles.hpp"
#include "butai/scene/shape.hpp"
#include "butai/scene/sprite.hpp"
#include "butai/scene/text.hpp"
#include "butai/strings/strings.hpp"
#include "butai/tilemap/tile_map.hpp"
#include "butai/tilemap/tile_world.hpp"
#include "butai/ui/screen.hpp"
#include "butai/ui/widgets.hpp"

// Times are written as `1s` and `300ms`.
using namespace std::chrono_literals;
