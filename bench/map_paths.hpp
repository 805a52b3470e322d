#pragma once

#include "butai/scene/node.hpp"

/// Prints the times of paths and moves on a small and a large map, which it adds to a node.
void comparePaths(butai::Node& parent);
