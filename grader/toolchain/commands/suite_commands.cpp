#include "toolchain/commands/suite_commands.hpp"

#include <algorithm>

#include "os/temp_dir.hpp"
#include "text/strings.hpp"
#include "toolchain/compile_cache.hpp"
#include "toolchain/compiling/compiler.hpp"
#include "toolchain/compiling/sanitizers.hpp"
#include "toolchain/set_up/build_text.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

constexpr const char* system_search_path = "/usr/bin:/bin:/usr/local/bin";

/// A word with a slash that is no absolute path.
std::optional<std::string> own_file_in(const std::string& word) {
    if (!contains(word, "/") || word.starts_with('/')) return std::nullopt;
    return fs::path(word).lexically_normal();
}

/// The name of the program on a script's first line.
std::string interpreter_name(std::string_view script) {
    // Where its author works, sh may be bash.
    if (!script.starts_with("#!")) return "bash";
    Words words = split_words(std::string(script.substr(2, script.find('\n') - 2)));
    if (words.size() > 1 && fs::path(words[0]).filename() == "env") words.erase(words.begin());
    const std::string name = words.empty() ? "sh" : fs::path(words[0]).filename();
    return name == "python" ? "python3" : name;
}

using Toolchains = std::vector<const InstalledTools*>;
using Variables = std::map<std::string, std::string>;

/// The words are taken as they are, braces and all.
Command command_in(const InstalledTools& tools, const fs::path& folder, Words words,
                   const Variables& environment, uint64_t memory_bytes) {
    if (const auto name = own_file_in(words.at(0))) {
        words[0] = folder / *name;
        const std::string start = ByteSource::open(words[0]).part(0, kibibyte);
        if (!start.starts_with("\177ELF")) words.insert(words.begin(), interpreter_name(start));
    }
    const bool is_own = is_within(words[0], folder);
    if (!is_own && !words[0].starts_with('/'))
        require_tool(words[0], "install it, or put it on PATH");
    std::map<std::string, Words> values = memory_placeholders(memory_bytes, tools.spec());
    values.insert({{"out", {words[0]}}, {"main", {words[0]}}, {"folder", {folder}}});
    Command command = tools.command({is_own ? "{out}" : "{main}"}, environment, values);
    command.is_submitted_file = is_own;
    command.arguments.insert(command.arguments.end(), words.begin() + 1, words.end());
    return command;
}

/// A command that may start the system's tools, and those of `toolchains`.
Command tool_command(const fs::path& folder, Words words, const Toolchains& toolchains,
                     uint64_t memory_bytes) {
    Command offered;
    Words search_path;
    for (const InstalledTools* toolchain : toolchains)
        append(search_path, toolchain->offer_to(offered, memory_bytes));
    // The user's own PATH may hold only a shim, as of cargo.
    for (const fs::path place : search_path) {
        if (!contains(words.at(0), "/") && ::access((place / words[0]).c_str(), X_OK) == 0)
            words[0] = place / words[0];
    }
    Command command = command_in(*toolchains.at(0), folder, std::move(words), {}, memory_bytes);
    append(command.profile.readable, offered.profile.readable);
    append(command.environment, offered.environment);
    append(command.library_folders, offered.library_folders);
    append(command.preloaded, offered.preloaded);
    append(command.profile.readable, system_tool_folders());
    append(command.profile.readable, {"/usr/share", "/usr/local/bin"});
    // A JVM that a tool starts reads its settings through links.
    static const std::vector<fs::path> java_settings = link_targets({"/usr/lib/jvm"});
    append(command.profile.readable, java_settings);
    search_path.emplace_back(system_search_path);
    command.environment.push_back("PATH=" + join(search_path, ":"));
    return command;
}

class SuiteBuilder final : public Builder {
public:
    SuiteBuilder(const Context& context, ProjectRules rules)
        : Builder(context), rules_(std::move(rules)) {}

    std::string version() override {
        return tools().knows_version() ? tools().version()
                                       : (rules_.build.empty() ? rules_.run : rules_.build).at(0);
    }

    Compiled build(const SourceSet& sources, const Target& target) override {
        Compiled compiled{.files = sources.files};
        if (!rules_.build.empty()) {
            if (auto fault = why_unable_to_start(rules_.build, sources.files))
                return {.errors = std::move(fault)};
            const Toolchains toolchains = toolchains_for(sources.files);
            Compiled built = compile_cached(
                resources().cache, key_of(sources.files, toolchains), target,
                [&] { return build_anew(sources.files, toolchains, target.limits); });
            if (built.errors) return built;
            for (auto& [path, bytes] : unpack_files(built.artifact))
                compiled.files[path] = std::move(bytes);
        }
        compiled.errors = why_unable_to_start(rules_.run, compiled.files);
        return compiled;
    }

private:
    ProjectRules rules_;
    std::mutex others_mutex_;
    /// By language.
    std::map<std::string, Lazy<InstalledTools>> others_;

    /// Its own first, and then those of any other languages among the files.
    Toolchains toolchains_for(const Files& files) {
        Toolchains toolchains{&tools()};
        const std::lock_guard lock(others_mutex_);
        for (const LanguageSpec& other : resources().languages->supported()) {
            const auto is_its_source = [&](const auto& file) {
                return other.files.is_source(file.first);
            };
            if (other.id() == spec().id() || std::ranges::none_of(files, is_its_source)) continue;
            const auto find = [&other] { return InstalledTools::find(other); };
            try {
                toolchains.push_back(&others_.try_emplace(other.id(), find).first->second.get());
            } catch (const MissingToolchain&) {
                continue;  // The build may have no use for it.
            }
        }
        return toolchains;
    }

    std::string key_of(const Files& files, const Toolchains& toolchains) const {
        std::string identity;
        for (const InstalledTools* toolchain : toolchains) identity += toolchain->identity();
        for (const char* name : {"/proc/self/exe", "/usr/bin/cc", "/usr/bin/c++", "/usr/bin/make"})
            identity += file_identity(name);
        return digest_of_fields({{"tools", identity},
                                 {"build", encode(to_array(rules_.build))},
                                 {"files", pack_files(files)}});
    }

    /// A student chooses a script's first line, and naming a program opens its folders.
    bool may_interpret(const std::string& name) const {
        const Words& own_run = spec().toolchains[0].program.run;
        return rules_.starts_tools || name == "sh" || name == "bash" ||
               (!own_run.empty() && name == own_run[0]);
    }

    std::optional<std::string> why_unable_to_start(const Words& words, const Files& files) const {
        const auto name = own_file_in(words.at(0));
        if (!name) return std::nullopt;
        const auto file = files.find(*name);
        if (file == files.end())
            return fmt::format("there is no {} to run{}", words[0],
                               &words == &rules_.run && !rules_.build.empty()
                                   ? " after " + join(rules_.build, " ")
                                   : "");
        if (file->second.starts_with("\177ELF") || may_interpret(interpreter_name(file->second)))
            return std::nullopt;
        return words[0] + " is neither a program nor a script for sh, bash or its own language";
    }

    Compiled build_anew(const Files& files, const Toolchains& toolchains,
                        const CompileLimits& own_limits) {
        // A project is many compiles.
        const CompileLimits limits{3 * own_limits.cpu_time, own_limits.memory_bytes};
        const TempDir scratch;
        write_files(scratch.path(), files);
        Command command =
            tool_command(scratch.path(), rules_.build, toolchains, limits.memory_bytes);
        // So that it may run what it has built.
        command.profile.readable.push_back(scratch.path());
        append(command.environment, temporary_variables(scratch.path()));
        command.data_bytes = 2 * limits.memory_bytes;
        const ToolRun run =
            run_compiler(resources().sandbox, std::move(command), scratch.path(), limits);
        if (run.passed_limit) return {.errors = limits.message()};
        if (run.succeeded) return {pack_files(new_files_in(scratch.path(), files))};
        const std::string said =
            first_errors(replace_all(run.output, scratch.path().string() + "/", ""));
        return {.errors = join(rules_.build, " ") + " failed\n" + said};
    }
};

class SuiteRuntime final : public Runtime {
public:
    SuiteRuntime(const Context& context, ProjectRules rules)
        : Runtime(context), rules_(std::move(rules)) {}

    LaunchPlan plan(const Launch& launch) override {
        const uint64_t memory_bytes = launch.settings.bounds.memory_bytes;
        Variables environment = tools().spec().program.environment;
        std::erase_if(environment,
                      [](const auto& variable) { return mentions({variable.second}, "prepared"); });
        Command command =
            rules_.starts_tools
                ? tool_command(launch.folder, rules_.run, {&tools()}, memory_bytes)
                : command_in(tools(), launch.folder, rules_.run, environment, memory_bytes);
        // A wrapper starts the language's own tools by name.
        if (launch.settings.bounds.processes > 1) {
            Words search_path = tools().open_programs_to(command);
            search_path.emplace_back(system_search_path);
            command.environment.push_back("PATH=" + join(search_path, ":"));
        }
        LaunchPlan plan = plain_exec(std::move(command), launch.settings);
        if (rules_.starts_tools) plan.command.profile.children = Children::tools;
        tools().allow_for_runtime(plan);
        if (asks_for_sanitizer_ && plan.command.is_submitted_file &&
            !sanitizers_needed_by(read_own_file(plan.command.arguments[0])).empty()) {
            allow_for_sanitizer(plan, launch.settings);
            preload(plan.command, "sanitizer-options");
        }
        return plan;
    }

private:
    ProjectRules rules_;
    /// Only the suite may ask, because a sanitizer gets more memory.
    bool asks_for_sanitizer_ = asks_for_sanitizer(build_text_of(rules_));
};

}  // namespace

std::unique_ptr<Builder> make_suite_builder(const Part::Context& context, ProjectRules rules) {
    return std::make_unique<SuiteBuilder>(context, std::move(rules));
}

std::unique_ptr<Runtime> make_suite_runtime(const Part::Context& context, ProjectRules rules) {
    return std::make_unique<SuiteRuntime>(context, std::move(rules));
}

}  // namespace grader
