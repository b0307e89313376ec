// Running any compiler in the sandbox, and keeping what it makes.
#pragma once

#include "os/temp_dir.hpp"
#include "toolchain/packed_files.hpp"
#include "toolchain/part.hpp"

namespace grader {

/// Within a compiler's folder.
constexpr const char* temporary_folder = "grader-tmp";
/// Where {out} lies, within the folder of a build and of a run.
constexpr const char* output_path = "grader-out/program";
/// Where a builder lays the libraries that a solution is compiled against and runs with.
constexpr const char* library_folder = "grader-libraries";

/// Why these files cannot be written beside the judge's own, which is their author's fault.
std::optional<std::string> why_names_clash(const Files& files);

struct ToolRun {
    bool succeeded = false;
    bool passed_limit = false;
    /// Both of its streams.
    std::string output = {};
    /// 0 if a signal ended it.
    int exit_code = 0;
};

/// Compilers start assemblers, linkers and shells, and read the system's libraries and headers.
const std::vector<fs::path>& system_tool_folders();
/// Makes a folder in `scratch` for temporary files, and gives the variables that name it.
Words temporary_variables(const fs::path& scratch);
/// What a tool left in `scratch` that `given` does not hold, but for its temporary files.
Files new_files_in(const fs::path& scratch, const Files& given);

/// Runs `command` in `scratch`, the one folder that it may write in. Throws JudgeError where the
/// judge finds the machine at fault, which must never read as a compile error.
ToolRun run_compiler(const Sandbox& sandbox, Command command, const fs::path& scratch,
                     const CompileLimits& limits);

/// For a compiler that died. That is the code's fault, since its language must then pass a
/// self-test.
std::string crash_message(const Ending& ending);

/// Looks in the cache, and stores a success. Errors are not kept: a limit may have caused them.
Compiled compile_cached(CompileCache& cache, const std::string& key, const Target& target,
                        const std::function<Compiled()>& compile);

/// The start of what a compiler and its linker printed, without the lines that name temporary
/// files.
std::string first_errors(std::string_view output);

}  // namespace grader
