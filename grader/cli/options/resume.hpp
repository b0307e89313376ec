#pragma once

#include <deque>

#include "cli/options/reports.hpp"
#include "result/journal.hpp"

namespace grader {

struct ResumeOptions {
    bool resume = false;
    std::optional<std::string> rejudge;

    void declare(Arguments& arguments);
    bool reuses() const { return resume || rejudge.has_value(); }
};

/// What else a run asks that bears on its journal.
struct RunScope {
    bool repeats = false;
    bool reveals = false;
    std::optional<std::string> filter = {};
    /// Other shards have other solutions.
    bool is_shard = false;
    /// It takes only the solutions or the problems of some name.
    bool is_narrowed = false;
};

/// When a run keeps a journal, what it may reuse, and when the journal goes.
class Resumption {
public:
    /// Throws InputError for options that cannot resume. Call it before the reports are opened.
    Resumption(const ResumeOptions& options, RunScope scope, Reports& reports);

    /// Call it once the reports are open. `names` are the solutions of each problem, which is
    /// nameless unless it is one of a set.
    void begin(const std::map<std::string, std::vector<std::string>>& names);

    /// Null where it would serve nothing. It sets `rules.reuses`.
    Journal* journal_for(JournalRules rules);
    std::optional<Validation> earlier_validation(const std::string& problem) const;

    /// A line on how much was reused, if that was asked for.
    std::string reuse_text() const;
    /// Once every report is written.
    void finish();

private:
    const ResumeOptions& options_;
    RunScope scope_;
    Reports& reports_;
    std::optional<JournalFile> file_;
    std::deque<Journal> journals_;
    std::map<std::string, Results> earlier_;
    /// It holds an unfinished run's work that this run leaves out.
    bool keeps_journal_ = false;
};

}  // namespace grader
