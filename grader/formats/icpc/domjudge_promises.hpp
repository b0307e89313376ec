// What DOMjudge reads beyond the package format: folders named for any of its verdicts, and the
// tag @EXPECTED_RESULTS@ in a submission's files.
#pragma once

#include "formats/package.hpp"

namespace grader {

bool is_domjudge_verdict(const std::string& word);

/// The one that `example` in `folder` has beside the format's own.
std::optional<Expectation> domjudge_promise(const Example& example, const std::string& folder);

}  // namespace grader
