#include "engine/generating.hpp"

#include <spdlog/fmt/fmt.h>

#include "engine/test_listing.hpp"
#include "formats/data_files.hpp"
#include "os/error.hpp"
#include "toolchain/packed_files.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

std::string key_of(const Generation::Step& step, const Helper& generator,
                   const std::string& toolchain) {
    return digest_of_fields(
        {{"generator", digest_of(generator.program)},
         {"toolchain", toolchain},
         {"flags", encode(to_array(generator.compile_flags))},
         {"limits", fmt::format("{} {}", generator.time_ms, generator.memory_mb)},
         {"arguments", encode(to_array(step.arguments))},
         {"input", step.input ? digest_of(ByteSource::open(*step.input)) : ""}});
}

/// Its two streams, under the names "out" and "err".
Files run_step(const Generation::Step& step, const HelperProgram& generator, HelperRunner& runner) {
    runner.reset();
    const ByteSource input =
        step.input ? ByteSource::open(*step.input) : ByteSource(std::string_view());
    Outcome outcome = runner.run(step.arguments, &input, true);
    std::optional<std::string> failure = helper_failure(generator.limits(), outcome);
    if (!failure && exit_code_of(outcome) != 0) failure = describe(outcome.ending);
    if (!failure)
        return {{"out", ByteSource(outcome.output_file).part(0, SIZE_MAX)},
                {"err", std::move(outcome.err.text)}};
    outcome.out = {};
    throw JudgeError(fmt::format("the generator {} {} on case {}\n{}", generator.name(), *failure,
                                 step.case_name, said_by(outcome)));
}

}  // namespace

void generate_data(JudgeQueue& queue, LoadedProblem& problem, const Counter& on_steps) {
    if (!problem.generation && problem.suite.task.tests() == nullptr) return;
    Toolchains& toolchains = queue.toolchains();
    toolchains.protect(problem);
    if (problem.suite.task.tests() != nullptr)
        toolchains.framework_version(problem.suite.task.project);
    if (!problem.generation) return;
    const Generation& generation = *problem.generation;
    std::vector<std::shared_ptr<const HelperProgram>> generators;
    std::vector<std::string> versions;
    for (const Helper& helper : generation.programs) {
        generators.push_back(toolchains.open_helper(helper, "generator"));
        versions.push_back(toolchains.toolchain_of(generators.back()->language()).value_or(""));
    }
    CompileCache& cache = toolchains.cache();
    for (const std::vector<Generation::Step>* steps :
         {&generation.input_steps, &generation.answer_steps}) {
        const auto begin_worker = [&] {
            return [&, runners = std::make_shared<std::map<size_t, HelperRunner>>()](size_t index) {
                const Generation::Step& step = (*steps)[index];
                const HelperProgram& generator = *generators[step.program];
                const std::string key = key_of(step, generator.limits(), versions[step.program]);
                std::optional<std::string> packed = cache.find(key);
                if (!packed) {
                    if (!runners->contains(step.program)) runners->clear();
                    packed = pack_files(
                        run_step(step, generator,
                                 runners->try_emplace(step.program, generator).first->second));
                    cache.store(key, ByteSource(*packed));
                }
                Files streams = unpack_files(*packed);
                if (step.output) write_file(*step.output, streams["out"]);
                if (step.errors)
                    write_file(*step.errors,
                               step.mends_line_ends
                                   ? with_plain_line_ends(std::string_view(streams["err"]))
                                   : streams["err"]);
                return true;
            };
        };
        queue.run({steps->size(), begin_worker}, {&problem.suite}, on_steps);
    }
    if (generation.fits_output_limit) fit_output_limit(problem.suite);
    if (generation.tests) list_tests(queue, problem, *generation.tests, on_steps);
    problem.generation.reset();
}

}  // namespace grader
