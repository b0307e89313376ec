#pragma once

#include <variant>

#include "model/call_rules.hpp"
#include "model/program_task.hpp"
#include "problems/problem.hpp"
#include "submission/project_rules.hpp"

namespace grader {

/// Calls the handler for the alternative that `kinds` holds. One that has no handler does not
/// compile, so the compiler lists every place that a new kind of task must reach.
template <class Kinds, class... Handlers>
decltype(auto) visit_kind(const Kinds& kinds, Handlers... handlers) {
    struct Overloads : Handlers... {
        using Handlers::operator()...;
    };
    return std::visit(Overloads{handlers...}, kinds);
}

struct Comparison {
    enum class Kind { exact, unordered, tolerance, unordered_all, unordered_inner };

    Kind kind = Kind::exact;
    /// The unordered kinds may have one too.
    double tolerance = 0;

    bool operator==(const Comparison&) const = default;
};

/// A solution is one function, which each case calls once.
struct FunctionTask {
    /// Null for a function that only the suite describes.
    const Problem* problem = nullptr;
    Signature signature = {};
    Comparison comparison = {};
    CallRules rules = {};
    NodeTypes nodes = {};
    /// At most one, a function, which takes the place of the comparison.
    std::vector<Checker> checkers = {};
    /// It is itself a checker function, whose one argument is the JSON text of its three.
    bool takes_json = false;

    Type answer_type() const { return rules.answer_type(signature); }
    bool operator==(const FunctionTask&) const = default;
};

struct Method {
    Signature signature = {};
    Comparison comparison = {};
    CallRules rules = {};

    bool operator==(const Method&) const = default;
};

/// A solution is a class. Each case makes one object, and calls its methods in turn.
/// A case's arguments are two arrays, the names called and the arguments of each call, with the
/// constructor first. Its answer is an array of each call's result.
struct ClassTask {
    /// Under the class's name.
    Method constructor = {};
    std::vector<Method> methods = {};
    NodeTypes nodes = {};
    /// As for a function.
    std::vector<Checker> checkers = {};

    /// Names a case's two arguments, `calls` and `args`. It has no types to go by.
    static const Signature& input_signature();
    bool operator==(const ClassTask&) const = default;
};

/// What a solution has to be, and what counts as right: its kind, and the rules for every kind.
struct Task {
    std::variant<FunctionTask, ClassTask, ProgramTask> kind = {};
    bool implicit_imports = false;
    /// Those that solutions may be written in. Empty allows all.
    std::vector<std::string> languages = {};
    /// By language, to follow its own.
    std::map<std::string, std::vector<std::string>> compile_flags = {};
    /// Of all a solution's files together.
    std::optional<int64_t> max_source_bytes = {};
    /// What a solution's compiler must be granted.
    std::optional<int64_t> least_compile_time_ms = {};
    std::optional<int64_t> least_compile_memory_mb = {};
    /// The limit on output is for standard output, standard error and written files together.
    bool sums_output_streams = false;
    ProjectRules project = {};
    /// By language: a setting for it that cannot be obeyed.
    std::map<std::string, std::string> unjudged_languages = {};

    /// Null unless solutions are whole programs.
    const ProgramTask* program() const { return std::get_if<ProgramTask>(&kind); }

    /// Null unless it is the function of a known problem.
    const Problem* problem() const {
        const auto* function = std::get_if<FunctionTask>(&kind);
        return function != nullptr ? function->problem : nullptr;
    }
    const std::vector<Checker>& checkers() const {
        return std::visit(
            [](const auto& own) -> const auto& { return own.checkers; }, kind);
    }
    bool is_interactive() const { return !checkers().empty() && checkers()[0].is_interactive; }
    bool compares_text() const { return program() != nullptr && checkers().empty(); }
    /// No one output is the answer to a case.
    bool is_conversation() const {
        return is_interactive() || (program() != nullptr && program()->max_passes > 1);
    }
    bool operator==(const Task&) const = default;
};

/// What a runtime is told of it. Nothing for a whole program.
std::optional<Interface> interface_of(const Task& task);

}  // namespace grader
