#include <spdlog/fmt/fmt.h>

#include "cli/interrupt.hpp"
#include "cli/names.hpp"
#include "cli/options/language_options.hpp"
#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "engine/generating.hpp"
#include "report/call_lines.hpp"
#include "report/console.hpp"
#include "report/drawing_text.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string stream_text(const std::string& label, const ByteSource& bytes) {
    const std::string start = bytes.part(0, ByteSource::piece_bytes);
    return fmt::format("  {}:\n{}{}", label, printable_lines(start, quote_margin),
                       bytes.size() > start.size()
                           ? "  and " + count_of(bytes.size() - start.size(), "more byte") + "\n"
                           : "");
}

/// With nothing cut, as results would have it.
CaseRecord whole_record(const Case& test) {
    CaseRecord record{.name = test.name, .input = KeptInput()};
    for (const Value& argument : test.arguments()) record.input->push_back({argument});
    if (test.answer() != nullptr) record.expected = KeptValue{*test.answer()};
    return record;
}

std::string call_text(const FunctionTask& task, const Case& test, const Style& style) {
    const FunctionRecord function{task.signature, task.comparison, task.rules, task.nodes};
    const KeptInput input = *whole_record(test).input;
    const Problem* problem = task.problem;
    std::string text;
    if (problem != nullptr)
        text += drawing_to_text(problem->draw(test.arguments()), style, "  ", SIZE_MAX);
    for (size_t index = 0; problem == nullptr && index < test.arguments().size(); ++index) {
        text += printable(fmt::format("  input {}: {}", task.signature.parameters[index].name,
                                      to_string(test.arguments()[index]))) +
                "\n" + picture_text(argument_picture(function, input, index));
    }
    if (const Value* expected = test.answer()) {
        const bool is_wrong = problem != nullptr && problem->solve(test.arguments()) != *expected;
        text += "  expected: " + printable(to_string(*expected)) +
                (is_wrong ? ", which is wrong\n" : "\n") +
                picture_text(answer_picture(function, {*expected}));
    }
    return text;
}

class ShowCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("SUITE", suite_name_, suite_help);
        arguments.positional("CASE", case_name_, "Its name; in a folder, STEM/NAME");
        languages_.declare_files(arguments);
    }

    ExitCode run() override {
        LoadedProblem problem = open_problem(suite_name_, languages_.table(), false);
        if (problem.generation) {
            const InterruptScope interrupts;
            JudgeQueue queue(languages_.table(), {.cache = CompileCache::default_folder()},
                             interrupt_token());
            generate_data(queue, problem);
        }
        const Suite& suite = problem.suite;
        const Case& test = find_case(suite, case_name_);
        Terminal terminal;
        terminal.print(
            "Case " + terminal.style()(Style::bold, printable(test.name)) + "\n" +
            visit_kind(
                suite.task.kind,
                [&](const FunctionTask& function) {
                    return call_text(function, test, terminal.style());
                },
                [&](const ClassTask&) {
                    return picture_text(call_lines(whole_record(test), {}, SIZE_MAX), "");
                },
                [&](const ProgramTask&) {
                    CaseRecord record;
                    record_contents(record, test, suite.task);
                    return printable_lines(record.setting, "  ") +
                           stream_text("input", test.input_bytes()) +
                           (record.expected ? stream_text("expected", test.answer_bytes()) : "");
                }));
        return ExitCode::success;
    }

private:
    std::string suite_name_;
    LanguageOptions languages_;
    std::string case_name_;
};

}  // namespace

std::unique_ptr<Subcommand> make_show_command() {
    return std::make_unique<ShowCommand>();
}

}  // namespace grader
