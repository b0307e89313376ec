#pragma once

#include <string>
#include <vector>

#include "import/declarations.hpp"
#include "import/statement.hpp"
#include "import/values.hpp"

namespace grader::importer {

/// A suite in the making.
struct Draft {
    /// The keys that describe the function or class.
    SuiteJson task = SuiteJson::object();
    SuiteJson cases = SuiteJson::array();
    /// One line, such as "int[] twoSum(int[] nums, int target)".
    std::string summary;
    /// Of a function.
    DeclaredType answer;
    bool has_inferred_types = false;
    bool is_round_trip = false;
    std::vector<std::string> unreadable;
    std::vector<std::string> warnings;

    /// `fill` gives a case its input and expected answer, or throws UnreadableExample.
    template <class Fill>
    void add_case(const Example& example, Fill fill) {
        try {
            SuiteJson item = {{"name", "example-" + std::to_string(example.number)}};
            fill(item);
            cases.push_back(std::move(item));
        } catch (const UnreadableExample& error) {
            unreadable.push_back(example_fault(example.number, error.what()));
        }
    }
};

/// The sites accept a double within this.
constexpr double site_tolerance = 1e-5;

// Each takes the declarations of a template or solution, or none, and throws InputError.

Draft draft_function(const Statement& statement, const std::vector<Declaration>& declarations);

/// Whether the examples are lists of calls and of their arguments.
bool has_calls(const Statement& statement);
Draft draft_class(const Statement& statement, const std::vector<Declaration>& declarations);

/// For a class that encodes a value and decodes it again. Gives nothing for any other problem.
std::optional<Draft> draft_round_trip(const Statement& statement,
                                      const std::vector<Declaration>& declarations);

/// Gives the function, or each method that the statement's words are about, a comparison in any
/// order or `other_answers`. Each earns a warning that quotes the sentence.
void allow_stated_freedom(const Statement& statement, Draft& draft);

}  // namespace grader::importer
