#include <spdlog/fmt/fmt.h>

#include "cli/output_file.hpp"
#include "cli/tables.hpp"
#include "cli/terminal.hpp"
#include "formats/json/writer.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {

ExitCode gen_command(Arguments& arguments) {
    std::string problem_name;
    std::string out_name;
    std::optional<std::string> stated_kind;
    std::optional<int64_t> stated_count;
    std::optional<int64_t> rows;
    std::optional<int64_t> columns;
    std::optional<uint64_t> stated_seed;
    constexpr int64_t max_count = 1'000'000;
    arguments.positional("PROBLEM", problem_name, "A bundled problem (see grader list)");
    arguments.required_text("--out FILE", out_name, "The suite to write; - is standard output");
    arguments.text(
        "--kind K", stated_kind,
        "mixed (the default), or one of: " + join(known_problems().at(0)->kinds(), ", "));
    arguments.number<int64_t>("--count N", stated_count, 1, max_count,
                              "How many cases (default: 20)");
    arguments.number<int64_t>("--rows R", rows, 0, INT32_MAX,
                              "Rows of every board (default: varied)");
    arguments.number<int64_t>("--cols C", columns, 0, INT32_MAX,
                              "Columns of every board (default: varied)");
    arguments.number<uint64_t>("--seed S", stated_seed, 0, UINT64_MAX,
                               "The same seed gives the same bytes (default: 1)");
    arguments.parse();

    const Problem* problem = find_problem(known_problems(), problem_name);
    if (problem == nullptr)
        throw InputError("no problem is named \"" + problem_name + "\"; see grader list");
    const OutputFile out(out_name, {});
    Terminal terminal(OutputFile::text_stream_beside(out_name));
    const std::string kind = stated_kind.value_or("mixed");
    const bool is_mixed = kind == "mixed";
    const std::vector<std::string> kinds = is_mixed ? problem->kinds() : std::vector{kind};
    const auto count = static_cast<size_t>(stated_count.value_or(20));
    const uint64_t seed = stated_seed.value_or(1);

    Suite suite{fmt::format("{}-seed-{}", kind, seed),
                {FunctionTask{problem, problem->signature()}},
                {Limits()},
                {{"default"}}};
    for (size_t index = 0; index < count; ++index) {
        // A mixed suite searches less, so that it stays quick to make at any count.
        const Recipe recipe{.kind = kinds[index % kinds.size()],
                            .rows = rows,
                            .columns = columns,
                            .effort = is_mixed ? 0.02 : 1};
        Random random(seed, index);
        Array input = problem->generate(recipe, random);
        Value answer = problem->solve(input);
        suite.cases.push_back({fmt::format("{}-{}", recipe.kind, index + 1),
                               CallCase{std::move(input), std::move(answer)}});
        terminal.show_progress(static_cast<double>(index) / static_cast<double>(count),
                               count_of(index, "case"));
    }
    out.write(suite_to_json(suite, out_name));
    if (out_name != "-")
        terminal.print(
            fmt::format("Wrote {} to {}\n", count_of(count, "case"), printable(out_name)));
    return ExitCode::success;
}

}  // namespace grader
