#pragma once

#include "toolchain/target.hpp"

namespace grader {

/// What the runtime for Node takes. `source_maps` holds, for each compiled file, its path and then
/// its map.
Compiled as_javascript(const std::string& entry, Files files, const Array& source_maps,
                       const SourceSet& sources, const Target& target);

}  // namespace grader
