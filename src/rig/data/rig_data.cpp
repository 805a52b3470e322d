#include "rig/data/rig_data.hpp"

#include <cstdio>

#include "rig/compile/compiled.hpp"

namespace butai::rig {

RigData::RigData() = default;
RigData::~RigData() = default;

void RigData::reportMisuse(Error error) const {
  error.file = path;
  if (onMisuse) return onMisuse(error);
  std::fprintf(stderr, "butai: %s\n", error.message().c_str());
}

}  // namespace butai::rig
