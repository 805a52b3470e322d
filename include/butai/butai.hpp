#pragma once

// The whole framework. Link `butai::butai`.

#include <chrono>

#include "butai/app/app.hpp"
#include "butai/core/path.hpp"
#include "butai/core/pixels.hpp"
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
#include "butai/tilemap/tile_map.hpp"
#include "butai/tilemap/tile_world.hpp"
#include "butai/ui/screen.hpp"
#include "butai/ui/widgets.hpp"

// Times are written as `1s` and `300ms`.
using namespace std::chrono_literals;
