#include <nlohmann/json.hpp>

#include "result/task_record.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// A test has no input and no answer but its own code.
struct TestRecord final : TaskRecord {
    std::string framework;

    explicit TestRecord(std::string name) : framework(std::move(name)) {}

    void describe(OrderedJson& suite) const override {
        suite["compare"] = "tests";
        suite["tests"] = framework;
    }
    void keep_contents(CaseRecord& /*record*/, const Case& /*test*/) const override {}
};

}  // namespace

std::unique_ptr<TaskRecord> record_kind(const TestTask& task, const Suite& suite) {
    auto record = std::make_unique<TestRecord>(suite.task.project.tests.framework);
    record->digest = encode(Array{{record->framework},
                                  {to_array(task.visible.paths)},
                                  {to_array(task.hidden.paths)},
                                  {digest_of(SourceSet{{}, task.hidden.files})}});
    return record;
}

std::unique_ptr<TaskRecord> read_test_record(const Fields& suite) {
    const auto framework = suite.text("tests");
    return framework ? std::make_unique<TestRecord>(*framework) : nullptr;
}

}  // namespace grader
