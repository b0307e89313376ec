#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader {

/// Feeds any bytes to one parser. A refusal of bad input is no finding; it throws or crashes on
/// one.
using FuzzTarget = void (*)(std::string_view bytes);

/// By name, which is also that of the target's folder of kept inputs in fixtures/fuzz.
const std::map<std::string, FuzzTarget>& fuzz_targets();

}  // namespace grader
