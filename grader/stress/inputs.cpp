#include "stress/inputs.hpp"

#include <spdlog/fmt/fmt.h>
#include <unistd.h>
#include <wordexp.h>

#include "formats/json/call_values.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "os/subprocess.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "value/json_reader.hpp"

namespace grader {
namespace {

/// Quotes, ~ and $VARIABLE work as in a shell, without one being run.
std::vector<std::string> split_command(const std::string& command) {
    wordexp_t words{};
    if (::wordexp(command.c_str(), &words, WRDE_NOCMD) != 0) {
        throw InputError(
            "--generator takes a program and its arguments; for pipes and redirection, write a "
            "script");
    }
    std::vector<std::string> arguments(words.we_wordv, words.we_wordv + words.we_wordc);
    ::wordfree(&words);
    if (arguments.empty()) throw InputError("--generator is empty");
    const std::string& program = arguments[0];
    if (contains(program, "/") ? ::access(program.c_str(), X_OK) != 0 : !find_on_path(program)) {
        throw InputError("the generator " + program +
                         " is no program on PATH and no executable file; give a path such as "
                         "./gen, or its interpreter first");
    }
    return arguments;
}

Array parse_generated(const std::string& output, const Signature& signature,
                      const std::function<std::optional<Array>(const Fields&)>& read) {
    const JsonDocument document = read_json(output, "its output");
    const auto names = transformed(signature.parameters, &Parameter::name);
    if (!document.root.is_object()) {
        throw InputError("its output " + json_misfit(document.root, "an object with the keys " +
                                                                        join(names, ", ")));
    }
    Faults faults("its output");
    const Fields fields(document.root, "", faults);
    fields.allow_only(names);
    std::optional<Array> arguments = read(fields);
    faults.throw_if_any();
    return std::move(arguments.value());
}

}  // namespace

InputSource problem_inputs(const Problem& problem, uint64_t seed) {
    return [&problem, seed, kinds = problem.kinds()](uint64_t number) {
        constexpr double inputs_until_full_size = 1000;
        Random random(seed, number);
        const double reach = std::min(1.0, static_cast<double>(number) / inputs_until_full_size);
        // Most inputs stay small: they are quick, and show most faults. A few go to the limit, and
        // fewer still are searched for at length.
        const double share = random.chance(5) ? 1 : random.below(1000) / 1000.0;
        const bool is_thorough = reach == 1 && random.below(200) == 0;
        return problem.generate({.kind = kinds[number % kinds.size()],
                                 .scale = is_thorough ? 0.4 : reach * reach * share * share * share,
                                 .effort = is_thorough ? 0.25 : 0.002},
                                random);
    };
}

InputSource generator_inputs(const std::string& command, const Task& task, uint64_t seed) {
    return [words = split_command(command), &task, seed](uint64_t number) {
        constexpr size_t shown_bytes = 2000;
        std::vector<std::string> arguments = words;
        arguments.push_back(std::to_string(seed + number));
        const std::string culprit = "the generator failed on seed " + arguments.back();
        const TrustedRun run = run_trusted(std::move(arguments), std::chrono::seconds(10));
        if (!run.failure.empty())
            throw JudgeError(
                fmt::format("{}: it {}\n{}", culprit, run.failure, cut_utf8(run.err, shown_bytes)));
        try {
            return visit_kind(
                task.kind,
                [&](const FunctionTask& function) {
                    return parse_generated(run.out, function.signature, [&](const Fields& input) {
                        return read_arguments(input, function);
                    });
                },
                [&](const ClassTask& own) {
                    return parse_generated(
                        run.out, ClassTask::input_signature(),
                        [&](const Fields& input) { return read_calls(input, own); });
                },
                [&](const auto&) { return Array{{run.out}}; });
        } catch (const InputError& error) {
            throw JudgeError(culprit + ": " + error.what());
        }
    };
}

}  // namespace grader
