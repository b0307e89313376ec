#include "text/strings.hpp"
#include "toolchain/command_builder.hpp"
#include "toolchain/driver_template.hpp"

namespace grader {
namespace {

class CommandLanguage final : public Language {
public:
    CommandLanguage(const LanguageSpec& spec, const Resources& resources)
        : spec_(spec), resources_(resources) {}

    std::string toolchain() override { return tools_.get().version(); }

    std::function<bool()> expect(const fs::path& /*file*/, const Target& /*target*/) override {
        return [this] {
            const CommandBuilder* builder = started_builder_;
            return builder != nullptr && builder->is_preparing();
        };
    }

    Compiled compile(const Source& source, const Target& target) override {
        const Commands& commands = commands_for(target);
        if (commands.compile.empty()) return {.files = source.files};
        Compiled built = builder_.get()->build(commands, source, target);
        if (built.errors) return built;
        Files made = unpack_files(built.artifact);
        if (!is_one_executable(commands)) {
            made.insert(source.files.begin(), source.files.end());
            return {.files = std::move(made)};
        }
        if (made.contains(output_path)) return {std::move(made[output_path])};
        return {.errors =
                    "it compiles, but into no program; it may be a library, or lack its main part"};
    }

    LaunchPlan launch_plan(const RunnerSettings& settings, const Target& target,
                           const Placement& placement) override {
        const InstalledTools& tools = tools_.get();
        const Commands& commands = commands_for(target);
        const fs::path entry = placement.folder / placement.entry;
        std::map<std::string, Words> values = function_placeholders(target);
        values.insert({{"main", {entry}},
                       {"sources", {entry}},
                       {"main_stem", {entry.stem()}},
                       {"main_folder", {entry.parent_path()}},
                       {"folder", {placement.folder}},
                       {"out", {placement.folder / output_path}}});
        values.merge(memory_placeholders(settings.memory_bytes, tools.spec()));
        if (mentions(commands.run, "prepared"))
            values["prepared"] = {builder_.get()->prepared_folder()};
        Command command = tools.command(commands.run, commands.environment, values);
        if (values.contains("prepared")) command.files.readable.emplace_back(values["prepared"][0]);

        if (!is_sanitized(commands, target)) preload(command, resources_, "grader-notes");
        LaunchPlan plan;
        if (is_one_executable(commands)) {
            command.arguments.erase(command.arguments.begin());
            plan = launch_executable(std::move(command), resources_, settings, target);
        } else {
            plan = plain_exec(std::move(command), settings);
        }
        tools.allow_for_runtime(plan);
        for (const auto& [name, value] : tools.spec().frugal_environment)
            plan.frugal_environment[name] = join(tools.fill_in({value}, values), " ");
        if (!commands.source_name.empty())
            plan.shown_names[commands.source_name] = placement.entry.filename();
        return plan;
    }

private:
    const LanguageSpec& spec_;
    const Resources& resources_;
    Lazy<InstalledTools> tools_{[this] { return InstalledTools::find(spec_); }};
    std::atomic<const CommandBuilder*> started_builder_ = nullptr;
    Lazy<std::unique_ptr<CommandBuilder>> builder_{[this] {
        auto builder = std::make_unique<CommandBuilder>(resources_, tools_.get());
        started_builder_ = builder.get();
        return builder;
    }};

    static bool is_one_executable(const Commands& commands) {
        return commands.run.at(0) == "{out}";
    }

    /// A sanitizer's library must be loaded first.
    static bool is_sanitized(const Commands& commands, const Target& target) {
        Words words = target.flags;
        for (const Words& step : commands.compile) append(words, step);
        return contains(join(words, " "), "-fsanitize=");
    }

    const Commands& commands_for(const Target& target) {
        const ToolchainSpec& toolchain = tools_.get().spec();
        return target.is_program() ? toolchain.program : toolchain.function.value();
    }
};

}  // namespace

std::unique_ptr<Language> make_command_language(const LanguageSpec& spec,
                                                const Resources& resources) {
    return std::make_unique<CommandLanguage>(spec, resources);
}

}  // namespace grader
