#pragma once

#include <deque>

#include "engine/run_plan.hpp"
#include "result/journal.hpp"

namespace grader {

/// Throws InputError if it asks to resume, and cannot.
void require_resumable(const RunPlan& plan, const std::optional<fs::path>& results_file);

/// When a run keeps a journal, what it may reuse, and when the journal goes.
class Resumption {
public:
    /// `journal` is the locked file beside `results_file`. Without one, no journal is kept.
    Resumption(RunPlan plan, std::optional<fs::path> results_file, LockedFile* journal)
        : plan_(std::move(plan)), results_file_(std::move(results_file)), journal_(journal) {}

    /// `names` are the solutions of each problem, which is nameless unless it is one of a set.
    void begin(const std::map<std::string, std::vector<std::string>>& names);

    /// Null where it would serve nothing. It sets `rules.reuses`.
    Journal* journal_for(JournalRules rules);
    std::optional<Validation> earlier_validation(const std::string& problem) const;

    /// Of earlier runs' results.
    size_t reused() const;
    /// Once every report is written.
    void finish();

private:
    RunPlan plan_;
    std::optional<fs::path> results_file_;
    LockedFile* journal_;
    std::optional<JournalFile> file_;
    std::deque<Journal> journals_;
    std::map<std::string, Results> earlier_;
    /// It holds an unfinished run's work that this run leaves out.
    bool keeps_journal_ = false;
};

}  // namespace grader
