#include <spdlog/fmt/fmt.h>

#include "cli/output_file.hpp"
#include "cli/tables.hpp"
#include "cli/terminal.hpp"
#include "formats/json/writer.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

class GenCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        constexpr int64_t max_count = 1'000'000;
        arguments.positional("PROBLEM", problem_name_, "A bundled problem (see grader list)");
        arguments.required_text("--out FILE", out_, "The suite to write; - is standard output");
        arguments.text(
            "--kind K", kind_,
            "mixed (the default), or one of: " + join(known_problems().at(0)->kinds(), ", "));
        arguments.number<int64_t>("--count N", count_, 1, max_count,
                                  "How many cases (default: 20)");
        arguments.number<int64_t>("--rows R", rows_, 0, INT32_MAX,
                                  "Rows of every board (default: varied)");
        arguments.number<int64_t>("--cols C", columns_, 0, INT32_MAX,
                                  "Columns of every board (default: varied)");
        arguments.number<uint64_t>("--seed S", seed_, 0, UINT64_MAX,
                                   "The same seed gives the same bytes (default: 1)");
    }

    ExitCode run() override {
        const Problem* problem = find_problem(known_problems(), problem_name_);
        if (problem == nullptr)
            throw InputError("no problem is named \"" + problem_name_ + "\"; see grader list");
        const OutputFile out(out_, {});
        Terminal terminal(OutputFile::text_stream_beside(out_));
        const std::string kind = kind_.value_or("mixed");
        const bool is_mixed = kind == "mixed";
        const std::vector<std::string> kinds = is_mixed ? problem->kinds() : std::vector{kind};
        const auto count = static_cast<size_t>(count_.value_or(20));
        const uint64_t seed = seed_.value_or(1);

        Suite suite{fmt::format("{}-seed-{}", kind, seed),
                    {FunctionTask{problem, problem->signature()}},
                    {Limits()},
                    {{"default"}}};
        for (size_t index = 0; index < count; ++index) {
            // A mixed suite searches less, so that it stays quick to make at any count.
            const Recipe recipe{.kind = kinds[index % kinds.size()],
                                .rows = rows_,
                                .columns = columns_,
                                .effort = is_mixed ? 0.02 : 1};
            Random random(seed, index);
            Array arguments = problem->generate(recipe, random);
            Value answer = problem->solve(arguments);
            suite.cases.push_back({fmt::format("{}-{}", recipe.kind, index + 1),
                                   CallCase{std::move(arguments), std::move(answer)}});
            terminal.show_progress(static_cast<double>(index) / static_cast<double>(count),
                                   count_of(index, "case"));
        }
        out.write(suite_to_json(suite, out_));
        if (out_ != "-")
            terminal.print(
                fmt::format("Wrote {} to {}\n", count_of(count, "case"), printable(out_)));
        return ExitCode::success;
    }

private:
    std::string problem_name_;
    std::string out_;
    std::optional<std::string> kind_;
    std::optional<int64_t> count_;
    std::optional<int64_t> rows_;
    std::optional<int64_t> columns_;
    std::optional<uint64_t> seed_;
};

}  // namespace

std::unique_ptr<Subcommand> make_gen_command() {
    return std::make_unique<GenCommand>();
}

}  // namespace grader
