#include "engine/group_grader.hpp"

#include <spdlog/fmt/fmt.h>

#include <cmath>

#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {

Grade GroupGraderRunner::operator()(const ScoreNode& node, const std::vector<Grade>& parts) {
    static const std::map<std::string, Verdict> verdicts{
        {"AC", Verdict::AC}, {"WA", Verdict::WA}, {"TLE", Verdict::TLE}, {"RTE", Verdict::RE}};
    std::string lines;
    for (const Grade& part : parts) {
        const bool has_crashed = part.verdict == Verdict::RE || part.verdict == Verdict::MLE;
        lines += fmt::format(
            "{} {}\n",
            has_crashed ? "RTE"
                        : code_of(part.verdict == Verdict::OLE ? Verdict::WA : part.verdict),
            part.score);
    }
    if (!runner_) runner_.emplace(*program_);
    runner_->reset();
    runner_->add_own_data();
    const ByteSource input(lines);
    const Outcome outcome = runner_->run(node.grader_arguments.value(), &input);
    std::optional<std::string> failure = helper_failure(program_->limits(), outcome);
    if (!failure && exit_code_of(outcome) != 0) failure = describe(outcome.ending);
    const std::vector<std::string> words = split_words(outcome.out.text);
    const auto score =
        words.size() == 2 && verdicts.contains(words[0]) ? parse_decimal(words[1]) : std::nullopt;
    if (!failure && score && std::abs(*score) <= largest_score)
        return {verdicts.at(words[0]), *score};
    throw JudgeError(
        fmt::format("the grader {} {} on {}\n{}", program_->name(),
                    failure.value_or("printed something other than a verdict and a score"),
                    node.name, said_by(outcome)));
}

}  // namespace grader
