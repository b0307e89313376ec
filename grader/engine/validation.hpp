#pragma once

#include "engine/engine.hpp"
#include "formats/icpc/checks.hpp"

namespace grader {

/// One package whose data is to be checked.
struct DataUnderTest {
    const Suite& suite;
    const DataChecks& checks;
    /// It is given back as it is, if it has no fault and nothing that it rests on has changed.
    std::optional<Validation> earlier = {};
};

/// Runs the validators and the checkers of all packages with one set of workers. Gives one result
/// for each package.
std::vector<Validation> validate_data(Engine& engine, const std::vector<DataUnderTest>& packages,
                                      const Counter& on_checks, const std::stop_token& stop);

}  // namespace grader
