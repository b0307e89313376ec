#include "toolchain/project_language.hpp"

#include <algorithm>

#include "os/lazy.hpp"
#include "os/temp_dir.hpp"
#include "text/strings.hpp"
#include "toolchain/build_text.hpp"
#include "toolchain/command_builder.hpp"
#include "toolchain/compile_cache.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/installed_tools.hpp"
#include "toolchain/sanitizers.hpp"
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

class ProjectLanguage final : public Language {
public:
    ProjectLanguage(const LanguageSpec& spec, ProjectRules rules, const Resources& resources)
        : spec_(spec), rules_(std::move(rules)), resources_(resources) {}

    std::string toolchain() override {
        const std::string& program = (rules_.build.empty() ? rules_.run : rules_.build).at(0);
        return spec_.toolchains[0].version.empty() ? program : tools_.get().version();
    }

    Compiled compile(const Source& source, const Target& target) override {
        Compiled compiled{.files = source.files};
        if (!rules_.build.empty()) {
            if (auto fault = why_unable_to_start(rules_.build, source.files))
                return {.errors = std::move(fault)};
            const Toolchains toolchains = toolchains_for(source.files);
            Compiled built =
                compile_cached(resources_.cache, key_of(source.files, toolchains), source,
                               [&] { return build(source.files, toolchains, target.limits); });
            if (built.errors) return built;
            for (auto& [path, bytes] : unpack_files(built.artifact))
                compiled.files[path] = std::move(bytes);
        }
        compiled.errors = why_unable_to_start(rules_.run, compiled.files);
        return compiled;
    }

    LaunchPlan launch_plan(const RunnerSettings& settings, const Target& /*target*/,
                           const Placement& placement) override {
        Command command =
            rules_.starts_tools
                ? tool_command(placement.folder, rules_.run, {&tools_.get()}, settings.memory_bytes)
                : command_in(placement.folder, rules_.run, run_environment(),
                             settings.memory_bytes);
        LaunchPlan plan = plain_exec(std::move(command), settings);
        if (rules_.starts_tools) plan.command.role = Role::compiler;
        tools_.get().allow_for_runtime(plan);
        if (asks_for_sanitizer_ && plan.command.is_submitted_file &&
            !sanitizers_needed_by(read_own_file(plan.command.arguments[0])).empty()) {
            allow_for_sanitizer(plan, settings);
            preload(plan.command, resources_, "sanitizer-options");
        }
        return plan;
    }

private:
    const LanguageSpec& spec_;
    ProjectRules rules_;
    const Resources& resources_;
    /// Only the suite may ask, because a sanitizer gets more memory.
    bool asks_for_sanitizer_ = asks_for_sanitizer(build_text_of(rules_));
    Lazy<InstalledTools> tools_{[this] { return InstalledTools::find(spec_); }};

    std::mutex others_mutex_;
    /// By language. None for one that is not installed.
    std::map<std::string, std::optional<InstalledTools>> others_;

    /// Its own first, and then those of any other languages among the files.
    Toolchains toolchains_for(const Files& files) {
        Toolchains toolchains{&tools_.get()};
        const std::lock_guard lock(others_mutex_);
        for (const LanguageSpec& other : resources_.languages->supported()) {
            const auto is_its_source = [&](const auto& file) {
                return other.files.is_source(file.first);
            };
            if (other.id() == spec_.id() || std::ranges::none_of(files, is_its_source)) continue;
            const auto [known, is_new] = others_.try_emplace(other.id());
            std::optional<InstalledTools>& tools = known->second;
            try {
                if (is_new) tools = InstalledTools::find(other);
            } catch (const MissingToolchain&) {
                continue;  // The build may have no use for it.
            }
            if (tools) toolchains.push_back(&*tools);
        }
        return toolchains;
    }

    std::string key_of(const Files& files, const Toolchains& toolchains) const {
        std::string tools;
        for (const InstalledTools* toolchain : toolchains) tools += toolchain->identity();
        for (const char* name : {"/proc/self/exe", "/usr/bin/cc", "/usr/bin/c++", "/usr/bin/make"})
            tools += file_identity(name);
        return digest_of_fields({{"tools", tools},
                                 {"build", encode(to_array(rules_.build))},
                                 {"files", pack_files(files)}});
    }

    /// A student chooses a script's first line, and naming a program opens its folders.
    bool may_interpret(const std::string& name) const {
        const Words& own_run = spec_.toolchains[0].program.run;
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

    Variables run_environment() {
        Variables environment = tools_.get().spec().program.environment;
        std::erase_if(environment,
                      [](const auto& variable) { return mentions({variable.second}, "prepared"); });
        return environment;
    }

    /// The words are taken as they are, braces and all.
    Command command_in(const fs::path& folder, Words words, const Variables& environment,
                       uint64_t memory_bytes) {
        if (const auto name = own_file_in(words.at(0))) {
            words[0] = folder / *name;
            const std::string start = ByteSource::open(words[0]).part(0, kibibyte);
            if (!start.starts_with("\177ELF")) words.insert(words.begin(), interpreter_name(start));
        }
        const bool is_own = is_within(words[0], folder);
        if (!is_own && !words[0].starts_with('/'))
            require_tool(words[0], "install it, or put it on PATH");
        std::map<std::string, Words> values =
            memory_placeholders(memory_bytes, tools_.get().spec());
        values.insert({{"out", {words[0]}}, {"main", {words[0]}}, {"folder", {folder}}});
        Command command = tools_.get().command({is_own ? "{out}" : "{main}"}, environment, values);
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
        // Last, so that /usr/bin hides no other toolchain's program.
        std::erase_if(search_path, [](const std::string& place) {
            return place == "/usr/bin" || place == "/bin";
        });
        // The user's own PATH may hold only a shim, as of cargo.
        for (const fs::path place : search_path) {
            if (!contains(words.at(0), "/") && ::access((place / words[0]).c_str(), X_OK) == 0)
                words[0] = place / words[0];
        }
        Command command = command_in(folder, std::move(words), {}, memory_bytes);
        append(command.files.readable, offered.files.readable);
        append(command.environment, offered.environment);
        append(command.library_folders, offered.library_folders);
        append(command.preloaded, offered.preloaded);
        append(command.files.readable, system_tool_folders());
        append(command.files.readable, {"/usr/share", "/usr/local/bin"});
        // A JVM that a tool starts reads its settings through links.
        static const std::vector<fs::path> java_settings = link_targets({"/usr/lib/jvm"});
        append(command.files.readable, java_settings);
        search_path.emplace_back(system_search_path);
        command.environment.push_back("PATH=" + join(search_path, ":"));
        return command;
    }

    Compiled build(const Files& files, const Toolchains& toolchains,
                   const CompileLimits& own_limits) {
        // A project is many compiles.
        const CompileLimits limits{3 * own_limits.cpu_time, own_limits.memory_bytes};
        const TempDir scratch;
        write_files(scratch.path(), files);
        Command command =
            tool_command(scratch.path(), rules_.build, toolchains, limits.memory_bytes);
        // So that it may run what it has built.
        command.files.readable.push_back(scratch.path());
        append(command.environment, temporary_variables(scratch.path()));
        command.data_bytes = 2 * limits.memory_bytes;
        const ToolRun run =
            run_compiler(resources_.sandbox, std::move(command), scratch.path(), limits);
        if (run.passed_limit) return {.errors = limits.message()};
        if (run.succeeded) return {pack_files(new_files_in(scratch.path(), files))};
        const std::string said =
            first_errors(replace_all(run.output, scratch.path().string() + "/", ""));
        return {.errors = join(rules_.build, " ") + " failed\n" + said};
    }
};

}  // namespace

std::unique_ptr<Language> make_project_language(const LanguageSpec& spec, ProjectRules rules,
                                                const Resources& resources) {
    return std::make_unique<ProjectLanguage>(spec, std::move(rules), resources);
}

}  // namespace grader
