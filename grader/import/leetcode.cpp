#include "import/pattern.hpp"
#include "import/statement.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

constexpr const char* input_label = R"((?m)^[ \t]*(?:Example ?\d*:?[ \t]*)?Input[ \t]*(?::|$))";

std::vector<Argument> read_arguments(std::string_view text) {
    std::vector<Argument> arguments;
    while (!(text = trim(text)).empty()) {
        Argument argument;
        if (const auto name = find_match(text, R"(^([A-Za-z_]\w*)\s*[=:])")) {
            argument.name = (*name)[1];
            text.remove_prefix(name->end);
        }
        argument.value = take_literal(text);
        const auto separator = find_match(text, R"(^(?:\s*,|[ \t]*\n|\s*$|[ \t]+(\w+ ?=)))");
        if (!separator) throw UnreadableExample(excerpt(text) + " follows a value of its input");
        text.remove_prefix(separator->end - (*separator)[1].size());
        arguments.push_back(std::move(argument));
    }
    return arguments;
}

/// `items` starts with the list whose first `count` items are the answer.
void read_counted_items(const std::string& count, const std::string& parameter,
                        std::string_view items, Example& example) {
    example.output = take_literal(items);
    std::erase_if(example.output.items, [](const Literal& item) { return item.is_word("_"); });
    if (!example.output.is_list() || std::to_string(example.output.items.size()) != count) {
        throw UnreadableExample("its output counts " + count + " items, and does not list as many");
    }
    example.counted_parameter = parameter;
}

/// `text` runs on into the explanation.
void read_output(std::string_view text, Example& example) {
    text = trim(text);
    if (const auto counted = find_match(text, R"(^(\d+), *(\w+) *=)")) {
        return read_counted_items((*counted)[1], (*counted)[2], text.substr(counted->end), example);
    }
    const auto prefix = find_match(
        text,
        R"((?s)^(?:Return )?(\d+)\b.*?the first (?:\d+ )?(?:character|element)s? of (?:the input array|(\w+)) should be:? *\[)");
    if (prefix && !example.arguments.empty()) {
        const std::string& parameter =
            (*prefix)[2].empty() ? example.arguments[0].name : (*prefix)[2];
        return read_counted_items((*prefix)[1], parameter, text.substr(prefix->end - 1), example);
    }
    if (const auto cycle = find_match(text, R"(^(?:tail connects to node index (\d+)|no cycle))")) {
        example.output.text = (*cycle)[1].empty() ? "-1" : (*cycle)[1];
        example.is_index = true;
        return;
    }
    const std::string_view whole = text;
    example.output = take_literal(text);
    if (!has_match(text, R"(^[ \t]*(\n|$|Explanation|//|\([01]+\)))")) {
        throw UnreadableExample("its output " + excerpt(whole) + " is not one value");
    }
}

Example read_example(std::string_view text) {
    const auto input = find_match(text, R"((?m)\bInput[ \t]*(?::|$)|^[ \t]*Input\b)");
    if (!input) throw UnreadableExample("it has no Input");
    auto output = find_match(text, R"((?m)^[ \t]*Output\b[ \t]*:?)", input->end);
    if (!output) output = find_match(text, R"(Output:)", input->end);
    if (!output) throw UnreadableExample("it has no Output");
    Example example;
    example.arguments = read_arguments(text.substr(input->end, output->begin - input->end));
    read_output(text.substr(output->end), example);
    return example;
}

/// An example starts at its heading, or at an Input that has none of its own.
std::vector<size_t> example_starts(std::string_view text) {
    std::vector<size_t> starts;
    bool awaits_input = false;
    for (const Match& mark :
         find_matches(text, input_label + std::string(R"(|^[ \t]*Example ?\d+[ \t]*:?[ \t]*$)"))) {
        const bool is_input = contains(mark[0], "Input");
        if (!is_input || !awaits_input) starts.push_back(mark.begin);
        awaits_input = !is_input;
    }
    return starts;
}

}  // namespace

std::optional<Statement> read_leetcode_statement(const Page& page) {
    const auto first = find_match(page.text, input_label);
    if (!first) return std::nullopt;
    Statement statement;
    statement.site = Site::leetcode;
    statement.title = replace_matches(page.title, R"(^\d+\.\s*|\s*(- LeetCode|🔒)$)", "");
    const auto end =
        find_match(page.text, R"((?m)^(Solutions?|Discussion.*|Similar Questions)$)", first->end);
    statement.text = page.text.substr(0, end ? end->begin : std::string::npos);
    std::vector<size_t> starts = example_starts(statement.text);
    starts.push_back(statement.text.size());
    for (size_t number = 1; number < starts.size(); ++number) {
        const std::string text =
            statement.text.substr(starts[number - 1], starts[number] - starts[number - 1]);
        statement.add_example([&] { return read_example(text); });
    }
    return statement;
}

}  // namespace grader::importer
