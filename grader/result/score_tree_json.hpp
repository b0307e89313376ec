#pragma once

#include "fields/fields.hpp"
#include "model/score_tree.hpp"

namespace grader {

OrderedJson score_tree_to_json(const ScoreTree& tree);

/// From the member "score_tree", if there is one.
ScoreTree read_score_tree(const Fields& suite);

}  // namespace grader
