#include "toolchain/tools/installed_tools.hpp"

#include <algorithm>

#include "os/lists.hpp"
#include "os/machine.hpp"
#include "text/strings.hpp"

namespace grader {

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
    compiler_ = find_tool(spec.compile_tool, split_steps(spec.program.compile).compiler, false);
    runner_ = find_tool(spec.run_tool, spec.program.run, true);
    for (const auto& location : spec.locations) identity_ += file_identity(locate(location.first));
    std::vector<Words> commands = spec.program.compile;
    commands.push_back(spec.program.run);
    for (const Words& command : commands) {
        const auto is_located = [&](const std::string& name) { return located_.contains(name); };
        if (!command.empty() && std::ranges::all_of(placeholders_in(command[0]), is_located))
            programs_.push_back(program_of(fill_in({command[0]})[0]));
    }
    for (const std::string& program : programs_) identity_ += file_identity(program);
    version_ = find_version(language.id());
    knows_version_ = !version_.empty();
    require_version(version_, spec.least_version, advice_);
    if (!knows_version_)
        version_ = language.id() + " (" + (programs_.empty() ? "" : programs_[0]) + ")";
    identity_ += version_;
    readable_ = runner_.tool.readable;
    for (const std::string& path : fill_in(spec.readable)) {
        readable_.emplace_back(path);
        append(readable_, paths_matching(path));
    }
}

InstalledTools::Asked InstalledTools::find_tool(const ToolQuestion& question, const Words& command,
                                                bool must_end_in_file) {
    if (question.name.empty()) return {};
    std::exception_ptr misfit;
    try {
        if (command.empty()) throw UnfitCommand({question.name}, "is not given the sources");
        const Words words = own_words(command);
        if (must_end_in_file && words.back() == command.back())
            throw UnfitCommand(command, "does not end with the solution's file");
        return {tool_behind(question, words)};
    } catch (const UnfitCommand&) {
        misfit = std::current_exception();
    }
    // The command will run as it is written, and may well call that tool.
    try {
        return {tool_behind(question, {question.name}), misfit};
    } catch (const UnfitCommand& broken) {
        throw MissingToolchain(broken.what() + ("; " + advice_));
    }
}

Tool InstalledTools::tool_behind(const ToolQuestion& question, const Words& words) {
    const bool has_usual_name = words[0] == question.name;
    if (has_usual_name && !question.unless.empty()) {
        try {
            latest_match(question.unless);
            return {locate(question.name), "", {words.begin() + 1, words.end()}};
        } catch (const MissingToolchain&) {
            located_.clear();  // These may have been found beside a shim.
        }
    }
    // What differs from one solution to the next waits until then.
    Words command;
    Words open_options;
    for (const std::string& word : words) {
        const auto is_located = [&](const auto& name) { return spec_->locations.contains(name); };
        (std::ranges::all_of(placeholders_in(word), is_located) ? command : open_options)
            .push_back(word);
    }
    command = with_locations(command);
    if (spec_->locations.contains(command.at(0)) && question.unless.empty()) locate(command[0]);
    command[0] = program_of(command[0]);
    Tool tool = ask_about_itself(command, with_locations(question.ask));
    append(tool.options, open_options);
    // Those of a version manager's shim only choose the program.
    if (has_usual_name) tool.environment.clear();
    asked_[question.name] = tool.program;
    located_.erase(question.name);
    return tool;
}

const Tool& InstalledTools::fitting(const Asked& asked) const {
    if (asked.misfit) std::rethrow_exception(asked.misfit);
    if (asked.tool.program.empty())
        throw JudgeError("the definition lacks compile_tool or run_tool; copy the built-in one");
    return asked.tool;
}

std::string InstalledTools::find_version(const std::string& id) {
    if (!spec_->version.empty()) {
        Words question = fill_in(spec_->version);
        question[0] = program_of(question[0]);
        const TrustedRun answer = ask_tool(question, advice_);
        return id + " " + first_match(answer.out + answer.err, R"((\d+(?:\.\d+)+))");
    }
    if (!spec_->version_file.empty())
        return id + " " + setting_in(latest_match(spec_->version_file), spec_->version_key);
    return runner_.misfit ? "" : runner_.tool.version;
}

Words InstalledTools::with_locations(const Words& words) {
    return grader::fill_in(words, [&](const std::string& name) { return Words{locate(name)}; });
}

std::string InstalledTools::locate(const std::string& name) {
    if (const auto known = located_.find(name); known != located_.end()) return known->second;
    if (asked_.contains(name)) return located_[name] = asked_[name];
    const auto location = spec_->locations.find(name);
    if (location == spec_->locations.end()) return require_tool(name, advice_);
    const auto& [command, path] = location->second;
    if (!command.empty()) {
        Words question = with_locations(command);
        question[0] = require_tool(question[0], advice_);
        const std::string answer = ask_tool(question, advice_).out;
        return located_[name] = trim(answer.substr(0, answer.find('\n')));
    }
    if (contains(path, "/")) return located_[name] = latest_match(path);
    return located_[name] =
               fs::canonical(asked_.contains(path) ? asked_[path] : require_tool(path, advice_));
}

std::string InstalledTools::latest_match(const std::string& pattern) {
    const auto value_of = [&](const std::string& name) { return Words{glob_escape(locate(name))}; };
    const fs::path filled = fs::path(grader::fill_in({pattern}, value_of)[0]).lexically_normal();
    const std::vector<fs::path> matches = paths_matching(filled);
    if (matches.empty()) throw MissingToolchain("there is no " + filled.string() + "; " + advice_);
    return matches.back();
}

fs::path InstalledTools::program_of(const std::string& word) const {
    if (asked_.contains(word)) return asked_.at(word);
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
    Command command{.arguments = fill_in(words, more), .profile = {readable_}};
    Words& arguments = command.arguments;
    if (!mentions({words.at(0)}, "out")) {
        arguments.at(0) = program_of(arguments.at(0));
        append(command.profile.readable, folders_of(arguments[0]));
        const Words interpreter = interpreter_of(arguments[0]);
        arguments.insert(arguments.begin(), interpreter.begin(), interpreter.end());
        if (!interpreter.empty()) append(command.profile.readable, folders_of(interpreter[0]));
    }
    add_variables(command, environment, more);
    return command;
}

Command InstalledTools::command_for(const Tool& tool, const Words& defaults,
                                    const std::map<std::string, Words>& more) const {
    Command command{.arguments = {tool.program}, .profile = {readable_}};
    append(command.arguments, defaults);
    append(command.arguments, fill_in(tool.options, more));
    std::map<std::string, std::string> environment = tool.environment;
    environment.merge(spec_->program.variables_of_run());
    add_variables(command, environment, more);
    return command;
}

void InstalledTools::add_variables(Command& command,
                                   const std::map<std::string, std::string>& environment,
                                   const std::map<std::string, Words>& more) const {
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
}

Words InstalledTools::open_programs_to(Command& command) const {
    Words programs = programs_;
    for (const auto& [name, path] : located_) {
        if (fs::path(path).filename() == name && fs::is_regular_file(path))
            programs.push_back(path);
    }
    Words folders;
    for (const fs::path program : programs) {
        append(command.profile.readable, folders_of(program));
        // With its companions, such as cargo. The folder of a link may hold anything.
        command.profile.readable.push_back(fs::canonical(program).parent_path());
        folders.push_back(program.parent_path());
    }
    // Last, so that /usr/bin hides no other program of the toolchain.
    std::erase_if(folders,
                  [](const std::string& place) { return place == "/usr/bin" || place == "/bin"; });
    return folders;
}

Words InstalledTools::offer_to(Command& build, uint64_t memory_bytes) const {
    auto environment = spec_->build_environment.value_or(spec_->program.environment);
    std::erase_if(environment,
                  [](const auto& variable) { return mentions({variable.second}, "prepared"); });
    append(build.profile.readable, readable_);
    add_variables(build, environment, memory_placeholders(memory_bytes, *spec_));
    return open_programs_to(build);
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
