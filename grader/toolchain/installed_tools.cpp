#include "toolchain/installed_tools.hpp"

#include <glob.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "os/machine.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// In the order of their versions.
std::vector<fs::path> paths_matching(const std::string& pattern) {
    glob_t found{};
    ::glob(pattern.c_str(), GLOB_BRACE | GLOB_NOSORT, nullptr, &found);
    std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    std::ranges::sort(paths, [](const fs::path& left, const fs::path& right) {
        return ::strverscmp(left.c_str(), right.c_str()) < 0;
    });
    return paths;
}

/// Where a program keeps its own files: all of a prefix of its own, and under the system's prefixes
/// the folders that bear its name.
std::vector<fs::path> folders_of(const fs::path& program) {
    std::error_code missing;
    const fs::path real = fs::canonical(program, missing);
    if (missing) return {};
    const std::string name = program.filename().string();
    const std::string stem = glob_escape(name.substr(0, name.find_first_of("0123456789", 1)));
    std::vector<fs::path> folders =
        paths_matching("/usr/{,local/}{lib,lib64,libexec,share}/" + stem + "{,[-0-9]*}");
    for (const fs::path& library : private_libraries(real)) {
        for (const char* sibling : {"lib", "lib64", "libexec", "share"})
            folders.push_back(library.parent_path() / sibling);
    }
    folders.push_back(real);
    return folders;
}

/// The words of a script's first line. A solution may execute nothing, so `env` is done for it.
Words interpreter_of(const fs::path& program) {
    constexpr size_t longest_line = 256;
    std::string start(longest_line, '\0');
    std::ifstream(program, std::ios::binary).read(start.data(), longest_line);
    if (!start.starts_with("#!")) return {};
    Words words = split_words(start.substr(2, start.find_first_of(std::string("\n\0", 2)) - 2));
    if (words.size() == 2 && fs::path(words[0]).filename() == "env")
        return {find_on_path(words[1]).value_or(words[1])};
    return words;
}

/// The first number with a dot in it.
std::string version_number_in(std::string_view text) {
    for (size_t at = text.find_first_of("0123456789"); at != std::string_view::npos;
         at = text.find_first_of("0123456789")) {
        const std::string_view number =
            text.substr(at, text.find_first_not_of("0123456789.", at) - at);
        if (contains(number.substr(0, number.size() - 1), "."))
            return std::string(number.substr(0, number.find_last_not_of('.') + 1));
        text.remove_prefix(at + number.size());
    }
    return {};
}

}  // namespace

InstalledTools InstalledTools::find(const LanguageSpec& language) {
    std::optional<std::string> first_cause;
    for (const ToolchainSpec& spec : language.toolchains) {
        try {
            return {language, spec};
        } catch (const MissingToolchain& missing) {
            if (!first_cause) first_cause = missing.what();
        }
    }
    throw MissingToolchain(first_cause.value());
}

InstalledTools::InstalledTools(const LanguageSpec& language, const ToolchainSpec& spec)
    : spec_(&spec), advice_(language.how_to_install()), identity_(language.digest) {
    for (const auto& location : spec.locations) identity_ += file_identity(locate(location.first));
    std::vector<Words> commands = spec.program.compile;
    commands.push_back(spec.program.run);
    for (const Words& command : commands) {
        const auto is_located = [&](const std::string& name) { return located_.contains(name); };
        if (!command.empty() && std::ranges::all_of(placeholders_in(command[0]), is_located))
            programs_.push_back(program_of(fill_in({command[0]})[0]));
    }
    for (const std::string& program : programs_) identity_ += file_identity(program);
    version_ = language.id() + " (" + (programs_.empty() ? "" : programs_[0]) + ")";
    if (!spec.version.empty()) {
        Words question = fill_in(spec.version);
        question[0] = program_of(question[0]);
        const TrustedRun answer = ask_tool(question, advice_);
        version_ = language.id() + " " + version_number_in(answer.out + answer.err);
        require_version(version_, spec.least_version, advice_);
    }
    identity_ += version_;
    for (const std::string& path : fill_in(spec.readable)) {
        readable_.emplace_back(path);
        append(readable_, paths_matching(path));
    }
}

std::string InstalledTools::locate(const std::string& name) {
    if (const auto known = located_.find(name); known != located_.end()) return known->second;
    const Location& location = spec_->locations.at(name);
    const auto value_of = [&](const std::string& other) { return locate(other); };
    if (!location.command.empty()) {
        Words question = grader::fill_in(
            location.command, [&](const std::string& other) { return Words{value_of(other)}; });
        question[0] = require_tool(question[0], advice_);
        const std::string answer = ask_tool(question, advice_).out;
        return located_[name] = trim(answer.substr(0, answer.find('\n')));
    }
    if (!contains(location.path, "/"))
        return located_[name] = fs::canonical(require_tool(location.path, advice_));
    const fs::path pattern =
        fs::path(grader::fill_in({location.path},
                                 [&](const std::string& other) {
                                     return Words{glob_escape(value_of(other))};
                                 })[0])
            .lexically_normal();
    const std::vector<fs::path> matches = paths_matching(pattern);
    if (matches.empty()) throw MissingToolchain("there is no " + pattern.string() + "; " + advice_);
    return located_[name] = matches.back();
}

fs::path InstalledTools::program_of(const std::string& word) const {
    const auto known = located_.find(word);
    return require_tool(known != located_.end() ? known->second : word, advice_);
}

Words InstalledTools::fill_in(const Words& words, const std::map<std::string, Words>& more) const {
    return grader::fill_in(words, [&](const std::string& name) {
        if (const auto known = located_.find(name); known != located_.end())
            return Words{known->second};
        return more.contains(name) ? more.at(name) : Words();
    });
}

Command InstalledTools::command(const Words& words,
                                const std::map<std::string, std::string>& environment,
                                const std::map<std::string, Words>& more) const {
    Command command{.arguments = fill_in(words, more), .files = {readable_, {}}};
    Words& arguments = command.arguments;
    if (!mentions({words.at(0)}, "out")) {
        arguments.at(0) = program_of(arguments.at(0));
        append(command.files.readable, folders_of(arguments[0]));
        const Words interpreter = interpreter_of(arguments[0]);
        arguments.insert(arguments.begin(), interpreter.begin(), interpreter.end());
        if (!interpreter.empty()) append(command.files.readable, folders_of(interpreter[0]));
    }
    for (const auto& [name, value] : environment) {
        const std::string filled = join(fill_in({value}, more), " ");
        // The judge adds to these two.
        if (name == "LD_LIBRARY_PATH") {
            command.library_folders.emplace_back(filled);
        } else if (name == "LD_PRELOAD") {
            command.preloaded.push_back(filled);
        } else {
            command.environment.push_back(join({name, filled}, "="));
        }
    }
    return command;
}

Words InstalledTools::offer_to(Command& build, uint64_t memory_bytes) const {
    Words programs = programs_;
    for (const auto& [name, path] : located_) {
        if (fs::path(path).filename() == name && fs::is_regular_file(path))
            programs.push_back(path);
    }
    auto environment = spec_->build_environment.value_or(spec_->program.environment);
    std::erase_if(environment,
                  [](const auto& variable) { return mentions({variable.second}, "prepared"); });
    const Command own = command({"{out}"}, environment, memory_placeholders(memory_bytes, *spec_));
    append(build.files.readable, own.files.readable);
    append(build.environment, own.environment);
    append(build.library_folders, own.library_folders);
    append(build.preloaded, own.preloaded);
    Words folders;
    for (const fs::path program : programs) {
        append(build.files.readable, folders_of(program));
        // With its companions, such as cargo. The folder of a link may hold anything.
        build.files.readable.push_back(fs::canonical(program).parent_path());
        folders.push_back(program.parent_path());
    }
    return folders;
}

void InstalledTools::allow_for_runtime(LaunchPlan& plan) const {
    plan.max_resident_bytes += static_cast<uint64_t>(spec_->runtime_memory_mb) * mebibyte;
    plan.out_of_memory_marks = spec_->out_of_memory_marks;
    plan.exits_when_out_of_memory = true;
    if (!spec_->touches_stack) return;
    // The limit on resident memory still bounds a stack that has no limit of its own.
    uint64_t& stack_bytes = plan.command.stack_bytes;
    stack_bytes = hard_limit(RLIMIT_STACK) == RLIM_INFINITY ? RLIM_INFINITY : stack_bytes / 4;
}

}  // namespace grader
