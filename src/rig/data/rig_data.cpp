#include "rig/data/rig_data.hpp"

#include <cstdio>

#include "rig/compile/compiled.hpp"

namespace butai::rig {

RigData::RigData() = default;
RigData::~RigData() = default;

void RigData::reportMisuse(Error error) const {
  error.file = path;
  if (onMisuse) return onMisuse(error);
  std::fputs(("butai: " + error.message() + '\n').c_str(), stderr);
}

}  // namespace butai::rig
