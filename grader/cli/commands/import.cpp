#include "import/import.hpp"

#include <spdlog/spdlog.h>

#include "cli/output_file.hpp"
#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "import/repository.hpp"
#include "text/display.hpp"

namespace grader {
namespace {

struct ImportCounts {
    size_t written = 0;
    size_t warned = 0;
    size_t kept = 0;
    size_t failed = 0;
    size_t queries = 0;
    size_t without_examples = 0;
};

std::vector<fs::path> inputs_of(const fs::path& page, std::vector<fs::path> sources) {
    sources.push_back(page);
    return sources;
}

std::string written_line(const importer::ImportedSuite& suite, const std::string& path) {
    return printable(fmt::format("Wrote {} to {}: {}", count_of(suite.case_count, "case"), path,
                                 suite.summary)) +
           "\n";
}

void import_page(const std::string& page, const std::optional<std::string>& signature,
                 const std::string& out_name) {
    std::vector<fs::path> sources;
    if (signature) sources.emplace_back(*signature);
    const OutputFile out(out_name, inputs_of(page, sources));
    const importer::ImportedSuite suite = importer::import_statement(page, sources);
    out.write(suite.json);
    for (const std::string& warning : suite.warnings) spdlog::warn("{}", printable(warning));
    Terminal(OutputFile::text_stream_beside(out_name))
        .print(written_line(suite, out_name == "-" ? "standard output" : out_name));
}

void import_problem(const importer::SavedProblem& problem, const fs::path& out_folder,
                    Terminal& terminal, ImportCounts& counts) {
    if (problem.is_query) {
        ++counts.queries;
        return;
    }
    const std::string path = (out_folder / (problem.name + ".json")).string();
    try {
        const importer::ImportedSuite suite =
            importer::import_statement(problem.page, problem.solutions);
        // People add comparisons and cases to these, and import again as the repository grows.
        if (const auto old = try_read_file(path); old && *old != suite.json) {
            spdlog::warn("kept {}, which differs; delete it to import it again", printable(path));
            ++counts.kept;
            return;
        }
        OutputFile(path, inputs_of(problem.page, problem.solutions)).write(suite.json);
        terminal.print(written_line(suite, path));
        for (const std::string& warning : suite.warnings)
            spdlog::warn("{}: {}", printable(path), printable(warning));
        ++counts.written;
        if (!suite.warnings.empty()) ++counts.warned;
    } catch (const importer::NoExamples&) {
        terminal.print("No examples in " + printable(problem.page.string()) + "\n");
        ++counts.without_examples;
    } catch (const InputError& fault) {
        spdlog::warn("{}", printable(fault.what()));
        ++counts.failed;
    }
}

void import_repository(const std::string& folder, const std::string& out_name) {
    std::error_code error;
    if (out_name == "-" || lowercase_extension(out_name) == ".json" ||
        fs::is_regular_file(out_name, error)) {
        throw InputError(folder +
                         " is a folder, so --out must name a folder; for one suite, name its page");
    }
    const std::vector<importer::SavedProblem> problems = importer::find_saved_problems(folder);
    if (problems.empty()) throw InputError(folder + ": no folder in it has a README.md");
    fs::create_directories(out_name, error);
    if (error) throw InputError(out_name + ": " + error.message());
    Terminal terminal;
    ImportCounts counts;
    for (const importer::SavedProblem& problem : problems)
        import_problem(problem, out_name, terminal, counts);
    std::string line =
        fmt::format("Wrote {} to {}, {} with warnings; {} could not be imported",
                    count_of(counts.written, "suite"), out_name, counts.warned, counts.failed);
    if (counts.kept > 0) line += fmt::format("; kept {}", count_of(counts.kept, "changed suite"));
    if (counts.queries > 0)
        line += "; passed over " + count_of(counts.queries, "SQL or shell problem");
    if (counts.without_examples > 0)
        line += fmt::format("; passed over {} with no examples",
                            count_of(counts.without_examples, "page"));
    terminal.print(printable(line) + "\n");
    if (counts.written + counts.kept == 0)
        throw InputError(folder + ": none of its pages could be imported");
}

}  // namespace

ExitCode import_command(Arguments& arguments) {
    std::string page;
    std::optional<std::string> signature;
    std::string out_name;
    arguments.positional("PAGE", page,
                         "A saved Programmers or LeetCode statement, in Markdown or HTML, or a "
                         "BaekjoonHub or LeetHub repository");
    arguments.text("--signature SOURCE", signature,
                   "A template or solution, from which names and types are taken");
    arguments.required_text("--out FILE", out_name,
                            "The suite to write; - is standard output. For a repository, the "
                            "folder to write suites in");
    arguments.parse();

    if (is_existing_folder(page)) {
        if (signature)
            throw InputError(
                "--signature is for one page; in a folder, each problem's own solution gives it");
        import_repository(page, out_name);
    } else {
        import_page(page, signature, out_name);
    }
    return ExitCode::success;
}

}  // namespace grader
