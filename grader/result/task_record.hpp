// How results keep each kind of task, and the inputs and answers of its cases.
#pragma once

#include "fields/fields.hpp"
#include "model/task.hpp"

namespace grader {

/// A value as results keep it: whole, or else as a string that holds the start of its text.
struct KeptValue {
    Value value;
    bool is_cut = false;
};

KeptValue keep(const Value& value);
std::string to_string(const KeptValue& kept, size_t max_bytes = std::string::npos);

using KeptInput = std::vector<KeptValue>;

/// Every alternative of TaskRecord has the functions of this one.
struct FunctionRecord {
    Signature signature = {};
    Comparison comparison = {};
    CallRules rules = {};
    NodeTypes nodes = {};
    /// Of its checker's files; empty if it has none.
    std::string checker_digest = {};

    /// Of the task, given the digest of its rules and a word for its imports.
    std::string digest(const std::string& task_rules, const std::string& imports) const;
    /// Adds its members to the results' `suite`.
    void describe(OrderedJson& suite) const;
    /// Adds the labels of the values that are cut to `cut`.
    OrderedJson input_to_json(const KeptInput& input, std::vector<std::string>& cut) const;
    std::optional<KeptInput> read_input(const Fields& test) const;
    /// `key` is "expected" or "actual".
    std::optional<KeptValue> read_answer(const Fields& test, const std::string& key) const;
    std::string input_text(const KeptInput& input) const;
    static std::string answer_text(const KeptValue& answer) { return to_string(answer); }
};

/// Its inputs and answers are arrays. Nothing more is sure of those that a file holds.
struct ClassRecord {
    /// Without its checker.
    ClassTask task = {};
    std::string checker_digest = {};

    std::string digest(const std::string& task_rules, const std::string& imports) const;
    void describe(OrderedJson& suite) const;
    static OrderedJson input_to_json(const KeptInput& input, std::vector<std::string>& cut);
    static std::optional<KeptInput> read_input(const Fields& test);
    static std::optional<KeptValue> read_answer(const Fields& test, const std::string& key);
    static std::string input_text(const KeptInput& input);
    static std::string answer_text(const KeptValue& answer) { return to_string(answer); }
};

struct ProgramRecord {
    bool is_interactive = false;
    /// Of its checkers' files and protocols; empty if it has none.
    std::string checker_digest = {};
    /// Without a checker: that of its first case.
    std::string comparison = "tokens";

    std::string digest(const std::string& rules, const std::string& imports) const;
    void describe(OrderedJson& suite) const;
    static OrderedJson input_to_json(const KeptInput& input, std::vector<std::string>& cut);
    static std::optional<KeptInput> read_input(const Fields& test);
    static std::optional<KeptValue> read_answer(const Fields& test, const std::string& key);
    static std::string input_text(const KeptInput& input) { return answer_text(input.at(0)); }
    static std::string answer_text(const KeptValue& answer) {
        return answer.value.get<std::string>();
    }
};

using TaskRecord = std::variant<FunctionRecord, ClassRecord, ProgramRecord>;

TaskRecord record_task(const Task& task);

}  // namespace grader
