// Lists and trees as lines of text, which are safe on a terminal whatever their nodes hold.
#pragma once

#include "result/task_record.hpp"

namespace grader {

using Picture = std::vector<std::string>;

/// Both give nothing for a value with no nodes, or in a notation that is plain as it is written.
Picture argument_picture(const FunctionTask& function, const KeptInput& input, size_t index);
Picture answer_picture(const FunctionTask& function, const KeptValue& answer);

/// Each line starts with `margin`, and ends with a line break.
std::string picture_text(const Picture& picture, std::string_view margin = "      ");

/// The whole of an array, or the items that survive in the text of one that is cut.
Array surviving_items(const KeptValue& kept);

}  // namespace grader
