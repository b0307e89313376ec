#include <gtest/gtest.h>

#include "report.hpp"

namespace {

using grader_tests::Report;

class Listener : public testing::EmptyTestEventListener {
    const testing::TestInfo* wanted_ = nullptr;
    bool has_ended_ = false;

    /// Parameterised tests exist only now.
    void OnTestProgramStart(const testing::UnitTest& all) override {
        for (int suite_index = 0; suite_index < all.total_test_suite_count(); ++suite_index) {
            const testing::TestSuite& suite = *all.GetTestSuite(suite_index);
            for (int index = 0; index < suite.total_test_count(); ++index) {
                const testing::TestInfo& test = *suite.GetTestInfo(index);
                const std::string name = std::string(suite.name()) + "." + test.name();
                if (Report::get().offer(name, name, test.file())) wanted_ = &test;
            }
        }
        Report::get().end_offers();
        // Not sooner, since the tests' own main may use it.
        testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
        delete listeners.Release(listeners.default_result_printer());
    }

    void OnTestPartResult(const testing::TestPartResult& part) override {
        if (part.passed()) return;
        Report::get().add_failure(part.message(), part.file_name(),
                                  static_cast<size_t>(part.line_number()));
    }

    void OnTestEnd(const testing::TestInfo& test) override {
        has_ended_ = has_ended_ || &test == wanted_;
    }

    void OnTestProgramEnd(const testing::UnitTest& all) override {
        if (all.Failed()) Report::get().fail();
        if (!has_ended_ || !wanted_->result()->Passed()) Report::get().skip();
        Report::get().pass();
    }
};

int run_tests(int count, char** words) {
    testing::InitGoogleTest(&count, words);
    return RUN_ALL_TESTS();
}

}  // namespace

int main(int count, char** words) {
    Report& report = Report::get();
    if (!report.take_request(count, words))
        return grader_tests::CommandLine({words + 1, words + count}).run(run_tests);
    testing::GTEST_FLAG(filter) = report.wanted();
    // An exception then ends the program, with the stack of its throw.
    testing::GTEST_FLAG(catch_exceptions) = false;
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    listeners.Append(new Listener);
    // Removing the printer in the midst of an event makes the next listener miss it.
    listeners.Append(new testing::EmptyTestEventListener);
    return report.end(grader_tests::CommandLine(std::vector<std::string>()).run(run_tests));
}
