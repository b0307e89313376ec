#pragma once

#include "problems/drawing.hpp"
#include "report/style.hpp"

namespace grader {

/// The picture, its caption, and at most `max_steps` of its steps. Where there is room, the
/// unmarked input stands to the left of the picture.
std::string drawing_to_text(const Drawing& drawing, const Style& style, std::string_view margin,
                            size_t max_steps);

}  // namespace grader
