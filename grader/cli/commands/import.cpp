#include "import/import.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/spdlog.h>

#include "cli/output_file.hpp"
#include "cli/subcommand.hpp"
#include "cli/terminal.hpp"
#include "import/repository.hpp"
#include "text/display.hpp"

namespace grader {
namespace {

class ImportCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("PAGE", page_,
                             "A saved Programmers or LeetCode statement, in Markdown or HTML, or a "
                             "BaekjoonHub or LeetHub repository");
        arguments.text("--signature SOURCE", signature_,
                       "A template or solution, from which names and types are taken");
        arguments.required_text("--out FILE", out_,
                                "The suite to write; - is standard output. For a repository, the "
                                "folder to write suites in");
    }

    ExitCode run() override {
        std::error_code absent;
        if (fs::is_directory(page_, absent)) {
            import_repository();
        } else {
            import_page();
        }
        return ExitCode::success;
    }

private:
    struct Counts {
        size_t written = 0;
        size_t warned = 0;
        size_t kept = 0;
        size_t failed = 0;
        size_t queries = 0;
        size_t without_examples = 0;
    };

    std::string page_;
    std::optional<std::string> signature_;
    std::string out_;

    static std::vector<fs::path> inputs_of(const fs::path& page, std::vector<fs::path> sources) {
        sources.push_back(page);
        return sources;
    }

    static std::string written_line(const importer::ImportedSuite& suite, const std::string& path) {
        return printable(fmt::format("Wrote {} to {}: {}", count_of(suite.case_count, "case"), path,
                                     suite.summary)) +
               "\n";
    }

    void import_page() const {
        std::vector<fs::path> sources;
        if (signature_) sources.emplace_back(*signature_);
        const OutputFile out(out_, inputs_of(page_, sources));
        const importer::ImportedSuite suite = importer::import_statement(page_, sources);
        out.write(suite.json);
        for (const std::string& warning : suite.warnings) spdlog::warn("{}", printable(warning));
        Terminal(OutputFile::text_stream_beside(out_))
            .print(written_line(suite, out_ == "-" ? "standard output" : out_));
    }

    void import_repository() const {
        if (signature_)
            throw InputError(
                "--signature is for one page; in a folder, each problem's own solution gives it");
        std::error_code error;
        if (out_ == "-" || lowercase_extension(out_) == ".json" ||
            fs::is_regular_file(out_, error)) {
            throw InputError(
                page_ + " is a folder, so --out must name a folder; for one suite, name its page");
        }
        const std::vector<importer::SavedProblem> problems = importer::find_saved_problems(page_);
        if (problems.empty()) throw InputError(page_ + ": no folder in it has a README.md");
        fs::create_directories(out_, error);
        if (error) throw InputError(out_ + ": " + error.message());
        Terminal terminal;
        Counts counts;
        for (const importer::SavedProblem& problem : problems)
            import_problem(problem, terminal, counts);
        std::string line =
            fmt::format("Wrote {} to {}, {} with warnings; {} could not be imported",
                        count_of(counts.written, "suite"), out_, counts.warned, counts.failed);
        if (counts.kept > 0)
            line += fmt::format("; kept {}", count_of(counts.kept, "changed suite"));
        if (counts.queries > 0)
            line += "; passed over " + count_of(counts.queries, "SQL or shell problem");
        if (counts.without_examples > 0)
            line += fmt::format("; passed over {} with no examples",
                                count_of(counts.without_examples, "page"));
        terminal.print(printable(line) + "\n");
        if (counts.written + counts.kept == 0)
            throw InputError(page_ + ": none of its pages could be imported");
    }

    void import_problem(const importer::SavedProblem& problem, Terminal& terminal,
                        Counts& counts) const {
        if (problem.is_query) {
            ++counts.queries;
            return;
        }
        const std::string path = (fs::path(out_) / (problem.name + ".json")).string();
        try {
            const importer::ImportedSuite suite =
                importer::import_statement(problem.page, problem.solutions);
            // People add comparisons and cases to these, and import again as the repository grows.
            if (const auto old = try_read_file(path); old && *old != suite.json) {
                spdlog::warn("kept {}, which differs; delete it to import it again",
                             printable(path));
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
};

}  // namespace

std::unique_ptr<Subcommand> make_import_command() {
    return std::make_unique<ImportCommand>();
}

}  // namespace grader
