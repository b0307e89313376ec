#include "result/task_record.hpp"

#include <nlohmann/json.hpp>

#include "launch/runner.hpp"
#include "text/utf8.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

std::string digest_of_checkers(const std::vector<Checker>& checkers) {
    Array parts;
    for (const Checker& checker : checkers) {
        parts.insert(parts.end(),
                     {{digest_of(checker.program)},
                      {static_cast<int64_t>(checker.protocol)},
                      {checker.is_interactive},
                      checker.arguments ? Value{to_array(*checker.arguments)} : Value(),
                      {to_array(checker.compile_flags)},
                      {checker.gives_percent}});
    }
    return parts.empty() ? "" : digest_of(encode(parts));
}

}  // namespace

std::string to_string(const KeptValue& kept, size_t max_bytes) {
    return kept.is_cut ? kept.value.get<std::string>() : to_string(kept.value, max_bytes);
}

KeptValue keep(const Value& value) {
    // Cut a little short, so that the text and its ellipsis stay within the bound.
    std::string text = to_string(value, max_kept_bytes - 3);
    if (!text.ends_with("…")) return {value};
    return {{std::move(text)}, true};
}

KeptValue keep_start(const ByteSource& text) {
    const std::string start =
        to_valid_utf8(cut_utf8(text.part(0, 2 * max_kept_bytes), max_kept_bytes));
    return {{std::string(cut_utf8(start, max_kept_bytes))},
            std::max<uint64_t>(text.size(), start.size()) > max_kept_bytes};
}

std::optional<KeptValue> read_kept(const Fields& fields, const std::string& key, const Type& type,
                                   const Fields& owner, const std::string& label) {
    const Json* cut = owner.find("cut");
    const bool is_cut = cut != nullptr && std::find(cut->begin(), cut->end(), label) != cut->end();
    if (is_cut || !type.is_void()) {
        auto value = fields.value(key, is_cut ? Type{Scalar::string} : type);
        return value ? std::optional(KeptValue{std::move(*value), is_cut}) : std::nullopt;
    }
    const Json* member = fields.find(key);
    if (member != nullptr && member->is_array()) return KeptValue{value_from_json(*member)};
    if (member != nullptr) fields.fault(key, json_misfit(*member, "an array"));
    return std::nullopt;
}

OrderedJson TaskRecord::input_to_json(const KeptInput& input, std::vector<std::string>& cut) const {
    if (input.at(0).is_cut) cut.emplace_back("input");
    return value_to_json(input[0].value);
}

std::optional<KeptInput> TaskRecord::read_input(const Fields& test) const {
    auto text = read_kept(test, "input", Scalar::string, test, "input");
    return text ? std::optional(KeptInput{std::move(*text)}) : std::nullopt;
}

std::optional<KeptValue> TaskRecord::read_answer(const Fields& test, const std::string& key) const {
    return key == "actual" ? std::nullopt : read_kept(test, key, Scalar::string, test, key);
}

std::string TaskRecord::input_text(const KeptInput& input) const {
    return answer_text(input.at(0));
}

std::string TaskRecord::answer_text(const KeptValue& answer) const {
    return answer.value.get<std::string>();
}

std::shared_ptr<const TaskRecord> record_task(const Suite& suite) {
    const Task& task = suite.task;
    std::unique_ptr<TaskRecord> record =
        std::visit([&](const auto& kind) { return record_kind(kind, suite); }, task.kind);
    record->checker_digest = digest_of_checkers(task.checkers());
    Array rules{{record->digest},
                {record->checker_digest},
                {task.implicit_imports},
                {to_array(task.languages)},
                {task.max_source_bytes.value_or(0)},
                {task.least_compile_time_ms.value_or(0)},
                {task.least_compile_memory_mb.value_or(0)},
                {task.sums_output_streams},
                {digest_of(task.project)}};
    for (const auto& [language, flags] : task.compile_flags)
        rules.insert(rules.end(), {{language}, {to_array(flags)}});
    record->digest = digest_of(encode(rules));
    return record;
}

std::shared_ptr<const TaskRecord> read_task_record(const Fields& suite) {
    for (const auto read : record_readers) {
        std::unique_ptr<TaskRecord> record = read(suite);
        if (!record) continue;
        record->digest = suite.text("rules").value_or("");
        record->checker_digest = suite.text("checker").value_or("");
        return record;
    }
    // The fault is recorded, and the rest may have more.
    return record_task({});
}

}  // namespace grader
