#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "import/literal.hpp"
#include "import/page.hpp"

namespace grader::importer {

struct Argument {
    /// Empty where the page gives none.
    std::string name;
    Literal value;
};

struct Example {
    /// From 1, in the page's order.
    size_t number = 0;
    std::vector<Argument> arguments;
    Literal output;
    /// Set where the output counts the leading items of this parameter, which `output` then lists.
    std::string counted_parameter;
    /// Whether the output is a node's place in its list.
    bool is_index = false;
};

struct ProgramExample {
    std::string input;
    std::string output;
};

enum class Site : std::uint8_t { programmers, leetcode };

inline std::string example_fault(size_t number, const std::string& why) {
    return "example " + std::to_string(number) + ": " + why;
}

struct Statement {
    Site site = Site::programmers;
    std::string title;
    /// Without any solutions that the page holds.
    std::string text;
    std::vector<Example> examples;
    /// In place of `examples`, where the solution is a whole program.
    std::vector<ProgramExample> program_examples;
    /// "example 2: why", for each that is not in `examples`.
    std::vector<std::string> unreadable;

    /// Numbers the next example. `read` gives it, or throws UnreadableExample.
    template <class Read>
    void add_example(Read read) {
        const size_t number = examples.size() + unreadable.size() + 1;
        try {
            examples.emplace_back(read()).number = number;
        } catch (const UnreadableExample& error) {
            unreadable.push_back(example_fault(number, error.what()));
        }
    }
};

/// Each gives nothing if the page has no examples in that site's form.
std::optional<Statement> read_programmers_statement(const Page& page);
std::optional<Statement> read_leetcode_statement(const Page& page);

}  // namespace grader::importer
