// For versions 2 and 3.

#include "grader-settings.h"

#ifdef GRADER_IMPLEMENTS
#define CATCH_CONFIG_RUNNER
#endif
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include "grader-framework.h"

#ifdef CATCH_TEST_MACROS_HPP_INCLUDED
#ifndef CATCH_AMALGAMATED_HPP_INCLUDED
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/reporters/catch_reporter_streaming_base.hpp>
#endif
#define GRADER_CATCH_3
#endif

#include "report.hpp"

namespace {

using grader_tests::Report;

class Reporter;
#ifdef GRADER_CATCH_3
using StreamingBase = Catch::StreamingReporterBase;
using AssertionReply = void;
#else
using StreamingBase = Catch::StreamingReporterBase<Reporter>;
using AssertionReply = bool;
#endif

class Reporter : public StreamingBase {
public:
    using StreamingBase::StreamingBase;

    static std::string getDescription() { return "Replies to grader"; }

    void assertionStarting(const Catch::AssertionInfo& /*info*/) override {}

    AssertionReply assertionEnded(const Catch::AssertionStats& stats) override {
        if (!stats.assertionResult.isOk()) note_failure(stats);
        return static_cast<AssertionReply>(true);
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        const Catch::Counts& counts = stats.totals.testCases;
        has_failed_ = counts.failed > 0;
        has_passed_ = counts.passed > 0 || (counts.failedButOk > 0 && is_meant_to_fail());
        StreamingBase::testCaseEnded(stats);
    }

    void testRunEnded(const Catch::TestRunStats& /*stats*/) override {
        // Catch raises the signal again, and the judge then hears where it came from.
        if (has_crashed_) return;
        if (has_failed_) Report::get().fail();
        if (!has_passed_) Report::get().skip();
        Report::get().pass();
    }

private:
    bool has_failed_ = false;
    bool has_passed_ = false;
    bool has_crashed_ = false;

    bool is_meant_to_fail() const { return currentTestCaseInfo->expectedToFail(); }

    void note_failure(const Catch::AssertionStats& stats) {
        const Catch::AssertionResult& result = stats.assertionResult;
        const Catch::ResultWas::OfType type = result.getResultType();
        has_crashed_ = has_crashed_ || type == Catch::ResultWas::FatalErrorCondition;
        const std::string macro(result.getTestMacroName());
        const bool has_thrown = type == Catch::ResultWas::ThrewException;
        const bool is_uncaught = has_thrown && macro.find("THROW") == std::string::npos;
        const std::string message(result.getMessage());

        std::string text = is_uncaught ? "uncaught exception: " + message + "\n" : "";
        if (result.hasExpression() && !macro.empty()) text += result.getExpressionInMacro() + "\n";
        if (!has_thrown && result.hasExpandedExpression())
            text += "with expansion: " + result.getExpandedExpression() + "\n";
        if (type == Catch::ResultWas::DidntThrowException) text += "nothing was thrown\n";
        if (!is_uncaught && !message.empty())
            text += (has_thrown ? "it threw: " : "") + message + "\n";
        for (const Catch::MessageInfo& info : stats.infoMessages) {
            if (info.message != message) text += info.message + "\n";
        }
        for (size_t depth = 1; depth < m_sectionStack.size(); ++depth)
            text += "in the section: " + m_sectionStack[depth].name + "\n";

        const Catch::SourceLineInfo place = result.getSourceInfo();
        if (is_uncaught) {
            Report::get().add_exception(text, place.file, place.line);
        } else {
            Report::get().add_failure(text.empty() ? macro : text, place.file, place.line);
        }
    }
};

/// Catch's filters ignore letter case and know wildcards, and so cannot name every test.
template <class Test>
void keep_wanted(const std::vector<Test>& registered) {
    std::vector<Test> wanted;
    for (const Test& test : registered) {
        const Catch::TestCaseInfo& info = test.getTestCaseInfo();
        if (!info.isHidden() &&
            Report::get().offer_by_place(info.name, info.lineInfo.file, info.lineInfo.line))
            wanted.push_back(test);
    }
    Report::get().end_offers();
    const_cast<std::vector<Test>&>(registered).swap(wanted);
}

int run_tests(int count, char** words) {
#if defined(GRADER_IMPLEMENTS) || defined(GRADER_CATCH_3)
    return Catch::Session().run(count, words);
#else
    return 0;
#endif
}

}  // namespace

CATCH_REGISTER_REPORTER("grader", Reporter)

int main(int count, char** words) {
    Report::get().take_request(count, words);
    keep_wanted(Catch::getRegistryHub().getTestCaseRegistry().getAllTests());
    std::vector<std::string> options{"--reporter=grader"};
#ifdef GRADER_CATCH_3
    // It would otherwise draw a new seed for each run.
    options.push_back("--rng-seed=1");
#endif
    return Report::get().end(grader_tests::CommandLine(options).run(run_tests));
}
