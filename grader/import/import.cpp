#include "import/import.hpp"

#include <algorithm>

#include "import/draft.hpp"
#include "os/lists.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

constexpr size_t max_source_bytes = 256 * kibibyte;
constexpr size_t max_examples = 200;
constexpr size_t max_arguments = 32;

SignatureSource read_signature_source(const fs::path& path) {
    std::string text = read_text_file(path, max_source_bytes);
    const auto extension = signature_extension(lowercase_extension(path));
    if (!extension)
        throw InputError(path.string() + ": a signature's file must end in one of " +
                         join(signature_extensions(), " "));
    return {path.filename().string(), *extension, std::move(text)};
}

/// Those that follow the statement, as in doocs/leetcode.
std::vector<SignatureSource> solutions_on_page(const Page& page, const Statement& statement) {
    std::vector<SignatureSource> sources;
    for (const CodeBlock& block : page.code) {
        const auto extension = signature_extension(block.language);
        if (extension && block.offset >= statement.text.size() && !trim(block.text).empty() &&
            block.text.size() <= max_source_bytes) {
            sources.push_back({"the page's " + block.language + " code", *extension, block.text});
        }
    }
    return sources;
}

void require_modest_examples(const Statement& statement) {
    if (statement.examples.size() + statement.unreadable.size() > max_examples) {
        throw InputError("it has more than " + std::to_string(max_examples) + " examples");
    }
    for (const Example& example : statement.examples) {
        if (example.arguments.size() > max_arguments)
            throw InputError("an example has more than " + std::to_string(max_arguments) +
                             " arguments");
    }
}

Draft draft_with(const Statement& statement, const std::vector<Declaration>& declarations) {
    Draft draft;
    if (has_calls(statement)) {
        draft = draft_class(statement, declarations);
    } else if (!statement.examples.empty()) {
        std::optional<Draft> round_trip = draft_round_trip(statement, declarations);
        draft = round_trip ? std::move(*round_trip) : draft_function(statement, declarations);
    }
    append(draft.unreadable, statement.unreadable);
    std::ranges::sort(draft.unreadable, is_naturally_before);
    if (draft.cases.empty())
        throw InputError("no example can be read; " + join(draft.unreadable, "; "));
    allow_stated_freedom(statement, draft);
    return draft;
}

Draft draft_from_sources(const Statement& statement, std::vector<SignatureSource> sources) {
    if (sources.empty() || statement.examples.empty()) {
        Draft draft = draft_with(statement, {});
        draft.summary += "; names and types are inferred from the page";
        return draft;
    }
    std::ranges::stable_sort(sources, {}, [](const SignatureSource& source) {
        return std::ranges::find(signature_extensions(), source.extension);
    });
    std::string first_fault;
    for (const SignatureSource& source : sources) {
        try {
            const std::vector<Declaration> declarations = read_declarations(source);
            if (declarations.empty()) throw NotDeclared("it declares no function");
            Draft draft = draft_with(statement, declarations);
            draft.summary += draft.has_inferred_types
                                 ? "; names are from " + source.label +
                                       ", and types are inferred from the examples"
                                 : "; from " + source.label;
            return draft;
        } catch (const NotDeclared& error) {
            if (first_fault.empty()) first_fault = "with " + source.label + ": " + error.what();
        } catch (const InputError& error) {
            throw InputError("with " + source.label + ": " + error.what());
        }
    }
    throw InputError(first_fault);
}

Draft draft_program(const Statement& statement) {
    Draft draft;
    draft.task["io"] = "stdio";
    draft.summary = "a whole program";
    for (const ProgramExample& example : statement.program_examples) {
        draft.cases.push_back({{"name", "example-" + std::to_string(draft.cases.size() + 1)},
                               {"input", example.input},
                               {"expected", example.output}});
    }
    return draft;
}

/// JSON laid out for editing: a line for each parameter, method and case.
std::string laid_out(const SuiteJson& value, const std::string& margin) {
    std::string line = value.dump(-1, ' ', false, SuiteJson::error_handler_t::replace);
    if (!value.is_structured() || value.empty()) return line;
    const bool is_short = !margin.empty() && margin.size() + line.size() < 60;
    const std::string inner = margin + "  ";
    std::vector<std::string> parts;
    for (const auto& item : value.items()) {
        parts.push_back(value.is_array()
                            ? item.value().dump(-1, ' ', false, SuiteJson::error_handler_t::replace)
                            : SuiteJson(item.key()).dump() + ": " + laid_out(item.value(), inner));
    }
    const std::string body =
        is_short ? join(parts, ", ") : "\n" + inner + join(parts, ",\n" + inner) + "\n" + margin;
    return line.front() + body + line.back();
}

ImportedSuite finish_suite(const Statement& statement, const Draft& draft) {
    SuiteJson suite = {{"format", 1}};
    if (!statement.title.empty() && statement.title.size() < kibibyte)
        suite["name"] = statement.title;
    suite.update(draft.task);
    if (statement.site == Site::leetcode) suite["implicit_imports"] = true;
    suite["cases"] = draft.cases;
    ImportedSuite imported{laid_out(suite, "") + "\n", draft.cases.size(), draft.summary,
                           draft.warnings};
    for (const std::string& fault : draft.unreadable)
        imported.warnings.push_back("left out " + fault);
    return imported;
}

}  // namespace

ImportedSuite import_statement(const fs::path& page_path, const std::vector<fs::path>& signatures) {
    const Page page = read_page(page_path);
    std::optional<Statement> statement = read_leetcode_statement(page);
    if (!statement || statement->examples.empty()) {
        if (auto other = read_programmers_statement(page)) statement = std::move(other);
    }
    if (!statement) {
        throw NoExamples(page_path.string() +
                         ": it has no table of examples, as Programmers has, and no Input and "
                         "Output, as LeetCode has");
    }
    std::vector<SignatureSource> sources =
        signatures.empty() ? solutions_on_page(page, *statement) : std::vector<SignatureSource>();
    for (const fs::path& path : signatures) sources.push_back(read_signature_source(path));
    try {
        require_modest_examples(*statement);
        const bool is_program = !statement->program_examples.empty();
        return finish_suite(*statement, is_program
                                            ? draft_program(*statement)
                                            : draft_from_sources(*statement, std::move(sources)));
    } catch (const InputError& error) {
        throw InputError(page_path.string() + ": " + error.what());
    }
}

}  // namespace grader::importer
