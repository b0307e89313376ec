#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <unordered_map>

#include "result/journal_file.hpp"
#include "result/results.hpp"

namespace grader {

/// All that a solution's results depend on, beside the case and its limits.
struct Identity {
    std::string name;
    std::string language;
    std::string digest;
    std::string toolchain;
    /// Those that it alone is compiled with.
    std::string flags = {};
};

/// What an earlier run already found for one solution.
struct Recalled {
    std::optional<std::string> compile_error = {};
    /// By the index of the case.
    std::map<size_t, CaseResult> cases = {};
};

struct JournalRules {
    /// Keeps the problems of a set apart. Empty for a suite on its own.
    std::string problem = {};
    /// Whether what earlier runs found for the solution of that name may be reused. By default
    /// nothing may.
    std::function<bool(const std::string& name)> reuses = {};
    /// These always run: nothing is recalled for them, not even from this run.
    std::set<std::string> never_recalled = {};
    /// A case that ended by itself also serves under another time limit that it keeps, later in the
    /// same run too.
    bool crosses_time_limits = false;
};

/// Writes down one problem's finished work as it happens, and finds it again by digests. Safe to
/// share between threads.
class Journal {
public:
    /// Without a `file`, it only remembers.
    Journal(JournalFile* file, JournalRules rules) : file_(file), rules_(std::move(rules)) {}

    /// Adds a finished run to what can be recalled. The journal's own lines are newer.
    void learn(Results earlier);
    /// Call it before each judging. `begun` must last as long as that.
    void start(const Results& begun);

    /// Call it first for each solution; the others then know it by `solution`.
    Recalled begin(size_t solution, const Identity& identity);
    void note_case(size_t solution, size_t test, const CaseResult& result);
    void note_compile_error(size_t solution, const std::string& message);
    /// Nothing known of it so far may be reused.
    void note_restart(size_t solution);

    /// Of earlier runs' results, since the last start.
    size_t reused() const { return reused_; }

private:
    struct KnownCase {
        CaseResult result;
        bool is_from_earlier_run = true;
    };

    struct Known {
        std::optional<std::string> compile_error;
        /// By the case with its limits, and those that ended by themselves also without the time.
        std::unordered_map<std::string, KnownCase> cases;
    };

    struct Begun {
        std::string key;
        std::string language;
    };

    JournalFile* file_;
    JournalRules rules_;
    const Results* run_ = nullptr;
    std::mutex mutex_;
    /// These three go by the solution's key.
    std::map<std::string, Known> known_;
    std::set<std::string> seen_;
    std::set<std::string> starting_afresh_;
    std::map<size_t, Begun> begun_;
    size_t reused_ = 0;

    std::string key_of(const Identity& identity, const Results& run) const;
    void remember(Known& known, const std::string& test, KnownCase found) const;
    void read_lines(const std::string& key);
    const KnownCase* recall(const Known& known, size_t test, const std::string& language) const;
    void append_for(size_t solution, const std::string& json);
};

}  // namespace grader
