#include <spdlog/fmt/fmt.h>

#include "cli/names.hpp"
#include "cli/options/judging_options.hpp"
#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "engine/generating.hpp"
#include "report/call_lines.hpp"
#include "report/console.hpp"
#include "report/drawing_text.hpp"
#include "text/display.hpp"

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
CaseRecord whole_record(const CallCase& test) {
    CaseRecord record{.name = "", .input = KeptInput()};
    for (const Value& argument : test.arguments) record.input->push_back({argument});
    if (test.answer) record.expected = KeptValue{*test.answer};
    return record;
}

std::string call_text(const FunctionTask& task, const CallCase& test, const Style& style) {
    const KeptInput input = *whole_record(test).input;
    const Problem* problem = task.problem;
    std::string text;
    if (problem != nullptr)
        text += drawing_to_text(problem->draw(test.arguments), style, "  ", SIZE_MAX);
    for (size_t index = 0; problem == nullptr && index < test.arguments.size(); ++index) {
        text += printable(fmt::format("  input {}: {}", task.signature.parameters[index].name,
                                      to_string(test.arguments[index]))) +
                "\n" + picture_text(argument_picture(task, input, index));
    }
    if (const auto& expected = test.answer) {
        const bool is_wrong = problem != nullptr && problem->solve(test.arguments) != *expected;
        text += "  expected: " + printable(to_string(*expected)) +
                (is_wrong ? ", which is wrong\n" : "\n") +
                picture_text(answer_picture(task, {*expected}));
    }
    return text;
}

std::string texts_of(const Suite& suite, const Case& test) {
    CaseRecord record;
    record_task(suite)->keep_contents(record, test);
    // Results keep less of a whole program's than there is room for here.
    const auto* program = std::get_if<ProgramCase>(&test.body);
    const auto kept = [](const KeptValue& text) {
        return ByteSource(text.value.get<std::string>());
    };
    std::string text = printable_lines(record.setting, "  ");
    if (record.input)
        text += stream_text(
            "input", program != nullptr ? program->input_bytes() : kept(record.input->at(0)));
    if (record.expected)
        text += stream_text("expected",
                            program != nullptr ? program->answer_bytes() : kept(*record.expected));
    return text;
}

}  // namespace

ExitCode show_command(Arguments& arguments) {
    std::string suite_name;
    JudgingOptions options;
    std::string case_name;
    arguments.positional("SUITE", suite_name, suite_help);
    arguments.positional("CASE", case_name, "Its name; in a folder, STEM/NAME");
    options.declare_languages(arguments);
    arguments.parse();

    LoadedProblem problem = open_problem(suite_name, options.languages(), false);
    if (problem.generation) {
        InterruptibleQueue judge = options.start_queue();
        generate_data(judge.queue, problem);
    }
    const Suite& suite = problem.suite;
    const Case& test = find_case(suite, case_name);
    Terminal terminal;
    terminal.print(
        "Case " + terminal.style()(Style::bold, printable(test.name)) + "\n" +
        visit_kind(
            suite.task.kind,
            [&](const FunctionTask& function) {
                return call_text(function, test.call(), terminal.style());
            },
            [&](const ClassTask&) {
                return picture_text(call_lines(whole_record(test.call()), {}, SIZE_MAX), "");
            },
            [&](const TestTask&) {
                return "  test: " + printable(std::get<TestCase>(test.body).title) + "\n";
            },
            [&](const auto&) { return texts_of(suite, test); }));
    return ExitCode::success;
}

}  // namespace grader
