#include "result/journal.hpp"

#include <spdlog/fmt/fmt.h>
#include <nlohmann/json.hpp>

#include "result/results_reader.hpp"
#include "result/results_writer.hpp"
#include "text/strings.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

constexpr const char* restart_entry = R"({"restart": true})";

/// A result whose details were concealed cannot serve a run that shows them, nor the reverse.
std::string case_key(const SuiteRecord& suite, size_t index, const std::string& language) {
    const CaseRecord& test = suite.cases[index];
    const Limits& limits = suite.limits[test.limits];
    return fmt::format("{}/{}/{}/{}/{}/{}{}", test.digest, limits.time_ms_for(language),
                       limits.memory_mb, limits.output_mb, limits.disk_mb, limits.processes,
                       suite.conceals(test) ? "/concealed" : "");
}

std::string without_time_limit(std::string key) {
    const size_t start = std::min(key.find('/'), key.size());
    return key.replace(start, key.find('/', start + 1) - start, "/any");
}

bool is_reusable(const CaseResult& result) {
    return result.verdict != Verdict::JE && result.verdict != Verdict::SKIP;
}

}  // namespace

std::string Journal::key_of(const Identity& identity, const Results& run) const {
    const Environment& environment = run.environment;
    return environment.build + digest_of_fields({{"name", identity.name},
                                                 {"language", identity.language},
                                                 {"digest", identity.digest},
                                                 {"toolchain", identity.toolchain},
                                                 {"flags", identity.flags},
                                                 {"task", run.suite.task->digest},
                                                 {"problem", rules_.problem},
                                                 {"sandbox", join(environment.sandbox, " ")}});
}

void Journal::remember(Known& known, const std::string& test, KnownCase found) const {
    if (!is_reusable(found.result)) return;
    if (rules_.crosses_time_limits && found.result.verdict != Verdict::TLE)
        known.cases[without_time_limit(test)] = found;
    known.cases[test] = std::move(found);
}

void Journal::learn(Results earlier) {
    for (SolutionResult& solution : earlier.solutions) {
        const Identity identity{solution.name, solution.language, solution.digest,
                                earlier.environment.toolchains[solution.language],
                                earlier.environment.compile_flags[solution.name]};
        Known& known = known_[key_of(identity, earlier)];
        if (solution.verdict == Verdict::CE) known.compile_error = solution.message;
        // Backwards, because the first of equal cases keeps the most details.
        for (size_t index = solution.cases.size(); index-- > 0;)
            remember(known, case_key(earlier.suite, index, solution.language),
                     {std::move(solution.cases[index])});
        solution.cases = std::vector<CaseResult>();
    }
}

void Journal::start(const Results& begun) {
    run_ = &begun;
    begun_.clear();
    reused_ = 0;
}

void Journal::read_lines(const std::string& key) {
    Known& known = known_[key];
    for (const std::string& line : file_->take_lines(key)) {
        const Json entry = Json::parse(line, nullptr, false);
        if (entry.contains("restart")) known = {};
        Faults faults("a line");
        const Fields fields(entry, "", faults);
        if (auto message = fields.text("compile_error")) known.compile_error = std::move(message);
        const auto test = fields.text("case");
        if (!test) continue;
        CaseResult result = read_case_result(fields, run_->suite);
        if (faults.count() == 0) remember(known, *test, {std::move(result)});
    }
}

const Journal::KnownCase* Journal::recall(const Known& known, size_t test,
                                          const std::string& language) const {
    const SuiteRecord& suite = run_->suite;
    const std::string key = case_key(suite, test, language);
    if (const auto same = known.cases.find(key); same != known.cases.end()) return &same->second;
    const auto ended = known.cases.find(without_time_limit(key));
    if (ended == known.cases.end()) return nullptr;
    const double limit_ms = suite.limits[suite.cases[test].limits].time_ms_for(language);
    const CaseResult& result = ended->second.result;
    return result.time_ms <= limit_ms && result.wall_ms <= wall_limit_ms(limit_ms) ? &ended->second
                                                                                   : nullptr;
}

Recalled Journal::begin(size_t solution, const Identity& identity) {
    const std::string key = key_of(identity, *run_);
    const std::lock_guard lock(mutex_);
    begun_[solution] = {key, identity.language};
    const bool is_excepted = rules_.never_recalled.contains(identity.name);
    if (seen_.insert(key).second || is_excepted) {
        if (is_excepted || !rules_.reuses || !rules_.reuses(identity.name)) {
            known_.erase(key);
            starting_afresh_.insert(key);
        } else if (file_ != nullptr) {
            read_lines(key);
        }
    }
    const Known& known = known_[key];
    Recalled recalled{known.compile_error};
    reused_ += recalled.compile_error ? 1U : 0U;
    for (size_t index = 0; index < run_->suite.cases.size() && !known.cases.empty(); ++index) {
        const KnownCase* found = recall(known, index, identity.language);
        if (found == nullptr) continue;
        recalled.cases.emplace(index, found->result);
        reused_ += found->is_from_earlier_run && !recalled.compile_error ? 1U : 0U;
    }
    if (!rules_.crosses_time_limits) known_.erase(key);
    return recalled;
}

void Journal::append_for(size_t solution, const std::string& json) {
    if (file_ == nullptr) return;
    const std::string& key = begun_.at(solution).key;
    // Only now, so that a run which finished nothing leaves no journal.
    if (starting_afresh_.erase(key) > 0) file_->append(key, restart_entry);
    file_->append(key, json);
}

void Journal::note_case(size_t solution, size_t test, const CaseResult& result) {
    if (!is_reusable(result)) return;
    const SuiteRecord& suite = run_->suite;
    OrderedJson json = case_result_json(suite, suite.cases[test], result);
    const std::lock_guard lock(mutex_);
    const Begun& begun = begun_.at(solution);
    const std::string key = case_key(suite, test, begun.language);
    if (rules_.crosses_time_limits) remember(known_[begun.key], key, {result, false});
    json.erase("name");
    json["case"] = key;
    append_for(solution, format_json(json, 0));
}

void Journal::note_compile_error(size_t solution, const std::string& message) {
    const std::lock_guard lock(mutex_);
    append_for(solution, format_json({{"compile_error", message}}, 0));
}

void Journal::note_restart(size_t solution) {
    const std::lock_guard lock(mutex_);
    known_.erase(begun_.at(solution).key);
    append_for(solution, restart_entry);
}

}  // namespace grader
