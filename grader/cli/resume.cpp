#include "cli/resume.hpp"

#include "os/error.hpp"
#include "result/results_reader.hpp"

namespace grader {

Resumption::Resumption(const RunOptions& options, Reports& reports)
    : options_(options), reports_(reports) {
    if (options.reuses() && (!reports.results_file() || options.repeat.value_or(1) > 1))
        throw InputError("--resume and --rejudge need --json FILE, and do not go with --repeat");
}

Journal* Resumption::open_journal(const SuiteRecord& record,
                                  const std::vector<std::string>& sandbox_layers) {
    if (reports_.journal_file() == nullptr || options_.repeat.value_or(1) > 1) return nullptr;
    keeps_journal_ = options_.filter && !fs::is_empty(reports_.journal_file()->path());
    Journal& journal = journal_.emplace(*reports_.journal_file(), record, sandbox_layers,
                                        options_.reuses(), options_.rejudge);
    const fs::path earlier = reports_.results_file().value();
    if (!options_.reuses() || !fs::exists(earlier) || fs::is_empty(earlier)) return &journal;
    Results results = read_results(earlier);
    if (options_.filter && options_.filter != results.environment.filter) {
        throw InputError("--filter would drop the other cases' results from " + earlier.string() +
                         "; without it, --resume judges only what changed");
    }
    journal.learn(std::move(results));
    return &journal;
}

void Resumption::finish() {
    journal_.reset();
    if (reports_.journal_file() != nullptr && !keeps_journal_) reports_.journal_file()->clear();
}

}  // namespace grader
