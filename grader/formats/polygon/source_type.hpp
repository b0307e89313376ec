#pragma once

#include "model/suite.hpp"

namespace grader {

/// What one of Polygon's names for a compiler, such as cpp.g++17, asks for.
SourceType polygon_source_type(const std::string& type);

}  // namespace grader
