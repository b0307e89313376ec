#include "judge/suite_judge.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "os/error.hpp"
#include "text/excerpt.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string kept_message(std::string_view message) {
    return excerpt_of(trim(message), max_kept_bytes);
}

std::vector<size_t> originals_of(const Suite& suite, const SuiteRecord& record) {
    Secrecy most_secret = Secrecy::none;
    for (const Case& test : suite.cases)
        most_secret = std::max(most_secret, secrecy_of(suite, test));
    std::map<std::pair<std::string_view, size_t>, size_t> first_of;
    std::vector<size_t> originals;
    originals.reserve(record.cases.size());
    for (const CaseRecord& test : record.cases) {
        const size_t index = originals.size();
        // A copy runs late if its original is skipped, and no case may follow a more secret one.
        const bool shares = secrecy_of(suite, suite.cases[index]) == most_secret;
        originals.push_back(
            shares ? first_of.try_emplace({test.digest, test.limits}, index).first->second : index);
    }
    return originals;
}

/// Changes with any write to one of its files, even one that is undone. 0 if it has none.
size_t version_of_files(const Case& test) {
    std::vector<int64_t> figures;
    for (const fs::path* file : test.files()) {
        struct stat info {};
        figures.insert(figures.end(),
                       {::stat(file->c_str(), &info), static_cast<int64_t>(info.st_ino),
                        info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec});
    }
    const std::string_view bytes(reinterpret_cast<const char*>(figures.data()),
                                 figures.size() * sizeof(int64_t));
    return bytes.empty() ? 0 : std::hash<std::string_view>()(bytes);
}

}  // namespace

std::function<bool(size_t, const CaseResult&)> stop_at_first_failure(const Suite& suite) {
    return [&suite](size_t test, const CaseResult& result) {
        return is_failure(result.verdict) && !suite.cases[test].is_ignored;
    };
}

SuiteJudge::SuiteJudge(const Suite& suite, const SuiteRecord& record, SuitePrograms programs,
                       RunLock& run_lock, Journal* journal)
    : suite_(suite),
      record_(record),
      programs_(std::move(programs)),
      journal_(journal),
      context_{suite.task, programs_.checkers, run_lock, programs_.static_validator.get(),
               provided_text_of(suite, record)},
      matching_versions_(suite.cases.size()) {
    // A case with no answer yet is run for its own output.
    if (suite.runs_equal_cases_once && std::ranges::all_of(suite.cases, &Case::has_answer))
        originals_ = originals_of(suite, record);
}

std::optional<Scorecard> SuiteJudge::prepare(const Candidate& candidate, size_t number,
                                             CaseJudge& judge, SolutionResult& result) const try {
    Solution& solution = *candidate.solution;
    result.digest = solution.digest();
    // A file that was not read has no digest to be known by.
    Journal* journal = result.digest.empty() ? nullptr : journal_;
    Recalled recalled;
    if (journal != nullptr)
        recalled = journal->begin(number, {result.name, result.language, result.digest,
                                           solution.toolchain(), candidate.own_flags});
    CasePlan plan = candidate.plan.cases;
    if (!originals_.empty()) plan.originals = &originals_;
    Scorecard card(suite_, record_, result.language, std::move(plan), std::move(recalled.cases),
                   [journal, number](size_t test, const CaseResult& settled) {
                       if (journal != nullptr) journal->note_case(number, test, settled);
                   });
    if (card.is_complete()) return card;
    // A stored error may be from before the suite hid anything.
    const Preparation preparation =
        recalled.compile_error && context_.provided_text == ProvidedText::shown
            ? Preparation{Preparation::Kind::compile_error, *recalled.compile_error}
            : judge.prepare(suite_.limits[suite_.cases[0].limits]);
    if (preparation.kind == Preparation::Kind::ready) return card;
    result.message = kept_message(solution.remark() + "\n" + preparation.message);
    if (preparation.kind == Preparation::Kind::compile_error) {
        result.verdict = Verdict::CE;
        if (journal != nullptr) journal->note_compile_error(number, result.message);
    } else if (preparation.kind == Preparation::Kind::unreadable) {
        result.verdict = Verdict::JE;
    } else {
        result.verdict = Verdict::SKIP;
        result.reason = preparation.kind == Preparation::Kind::missing ? SkipReason::missing
                                                                       : SkipReason::language;
    }
    return std::nullopt;
} catch (const std::runtime_error& error) {
    result.verdict = Verdict::JE;
    result.message = kept_message(error.what());
    return std::nullopt;
}

Judged SuiteJudge::judge(CaseJudge& judge, const Assignment& assignment) {
    const size_t index = assignment.test.value();
    const Case& test = suite_.cases[index];
    const auto no_verdict = [](const std::string& why) {
        return Judged{{{.verdict = Verdict::JE, .message = why}}};
    };
    const auto changed = [&] {
        return no_verdict("the files of case " + test.name +
                          " changed during the run; judge it again");
    };
    const size_t version = version_of_files(test);
    try {
        if (version != matching_versions_[index] && test.digest() != record_.cases[index].digest)
            return changed();
    } catch (const JudgeError& error) {
        return no_verdict(error.what());
    }
    Judged judged = judge.judge(test, suite_.limits[test.limits], assignment.confirm_any_failure);
    if (version_of_files(test) != version) return changed();
    matching_versions_[index] = version;
    return judged;
}

void SuiteJudge::note_restart(size_t number) const {
    if (journal_ != nullptr) journal_->note_restart(number);
}

}  // namespace grader
