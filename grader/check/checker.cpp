#include "check/checker.hpp"

#include <sys/statvfs.h>

#include <set>

#include "check/checker_protocols.hpp"
#include "check/tokens.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

constexpr const char* input_name = "case.in";
constexpr const char* answer_name = "case.ans";
constexpr const char* output_name = "case.out";
constexpr const char* feedback_name = "feedback/";

/// Of those that came with the checker: one that it may open, as opposed to its code.
bool is_data_file(const fs::path& path) {
    static const std::set<std::string> code{".c",   ".cc",   ".cjs", ".cpp", ".cxx", ".h",
                                            ".hpp", ".java", ".js",  ".md",  ".mjs", ".py"};
    return !code.contains(lowercase_extension(path));
}

uint64_t in_bytes(int64_t mebibytes) {
    return static_cast<uint64_t>(mebibytes) * mebibyte;
}

}  // namespace

CheckerProgram::CheckerProgram(const Checker& settings, std::unique_ptr<Solution> program)
    : settings_(settings), program_(std::move(program)), compiled_([this] {
          const Preparation preparation = program_->prepare();
          if (preparation.kind == Preparation::Kind::ready) return program_.get();
          throw JudgeError("the checker " + program_->name() + " cannot be built\n" +
                           preparation.message);
      }) {}

CheckerRunner::CheckerRunner(const CheckerProgram& program)
    : settings_(program.settings()),
      runner_(program.compiled().open(
          {in_bytes(settings_.memory_mb), std::chrono::milliseconds(settings_.time_ms),
           Isolation::process, in_bytes(settings_.output_mb), folder_.path()})) {}

void CheckerRunner::lay_out(const Case& test) {
    const fs::path& folder = folder_.path();
    folder_.clear();
    std::error_code error;
    if (!fs::create_directory(folder / feedback_name, error))
        throw_errno("cannot create the checker's feedback folder", error.value());
    for (const auto& [path, bytes] : settings_.program.files) {
        if (is_data_file(path)) write_file_and_folders(folder / path, bytes);
    }
    test.input_bytes().copy_to(folder / input_name);
    const ByteSource answer = test.answer_bytes();
    answer.copy_to(folder / answer_name, size_of_mark(answer));

    std::vector<std::string> words{folder / input_name, folder / answer_name,
                                   folder / feedback_name};
    if (settings_.protocol == Checker::Protocol::testlib)
        words = {folder / input_name, folder / output_name, folder / answer_name};
    words.insert(words.end(), test.terms->flags.begin(), test.terms->flags.end());
    arguments_ = encode(to_array(words));
}

std::unique_ptr<Execution> CheckerRunner::launch(Invocation invocation) {
    invocation.arguments = arguments_;
    invocation.cpu_time = std::chrono::milliseconds(settings_.time_ms);
    invocation.wall_time += invocation.cpu_time + std::chrono::seconds(1);
    invocation.output_bytes = in_bytes(settings_.output_mb);
    return runner_->start(invocation);
}

std::unique_ptr<Execution> CheckerRunner::start(const Case& test, Invocation link) {
    lay_out(test);
    return launch(link);
}

Opinion CheckerRunner::check(const Case& test, const ByteSource& output) {
    lay_out(test);
    const bool takes_file = settings_.protocol == Checker::Protocol::testlib;
    if (takes_file) output.copy_to(folder_.path() / output_name);
    return opinion_from(launch({.arguments = {}, .input = takes_file ? nullptr : &output})->wait(),
                        test);
}

Opinion CheckerRunner::opinion_from(const Outcome& outcome, const Case& test) const {
    // A checker that cannot write its files seldom says so.
    struct statvfs disk {};
    if (::statvfs(folder_.path().c_str(), &disk) == 0 &&
        ((disk.f_blocks > 0 && disk.f_bavail == 0) || (disk.f_files > 0 && disk.f_favail == 0)))
        throw JudgeError("the checker has no space left in " +
                         folder_.path().parent_path().string());
    return read_opinion(settings_, outcome, folder_.path() / feedback_name, *test.terms);
}

ByteSource CheckerRunner::left_output() const {
    std::error_code absent;
    const fs::path file = folder_.path() / output_name;
    const bool has_some =
        settings_.protocol == Checker::Protocol::testlib && fs::is_regular_file(file, absent);
    return has_some ? ByteSource::open(file) : ByteSource(std::string_view());
}

}  // namespace grader
