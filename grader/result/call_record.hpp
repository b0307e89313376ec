#pragma once

#include "result/task_record.hpp"

namespace grader {

/// Of a function or a class. Neither holds its checker.
struct CallRecord final : TaskRecord {
    /// For a class, that of its cases' two arrays. Nothing more is sure of those that a file holds.
    FunctionTask function;
    std::optional<ClassTask> of_class;

    explicit CallRecord(FunctionTask task);
    explicit CallRecord(ClassTask task);

    void describe(OrderedJson& suite) const override;
    void keep_contents(CaseRecord& record, const Case& test) const override;
    OrderedJson input_to_json(const KeptInput& input, std::vector<std::string>& cut) const override;
    std::optional<KeptInput> read_input(const Fields& test) const override;
    std::optional<KeptValue> read_answer(const Fields& test, const std::string& key) const override;
    std::string input_text(const KeptInput& input) const override;
    std::string answer_text(const KeptValue& answer) const override { return to_string(answer); }
};

}  // namespace grader
