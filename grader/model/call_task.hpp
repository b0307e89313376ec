// The tasks whose solutions are called with values: a function, and a class.
#pragma once

#include "model/call_rules.hpp"
#include "model/checker.hpp"
#include "problems/problem.hpp"

namespace grader {

struct CallCase {
    Array arguments = {};
    std::optional<Value> answer = {};

    void set_answer(Value returned) { answer = std::move(returned); }
    static std::vector<const fs::path*> files() { return {}; }
    std::string digest() const;
};

struct Comparison {
    enum class Kind { exact, unordered, tolerance, unordered_all, unordered_inner };

    Kind kind = Kind::exact;
    /// The unordered kinds may have one too.
    double tolerance = 0;

    bool operator==(const Comparison&) const = default;
};

/// A solution is one function, which each case calls once.
struct FunctionTask {
    using Body = CallCase;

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
    using Body = CallCase;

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

}  // namespace grader
