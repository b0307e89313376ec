#include "runtimes/fast_path.hpp"

namespace grader {
namespace {

/// What a suite needs and <grader/plugin.hpp> cannot do.
std::optional<std::string> beyond_plugins(const Interface& interface) {
    if (interface.is_class) return "a class with a sequence of calls";
    if (interface.result) return "an answer in a parameter";
    std::vector<Parameter> values = interface.entry.parameters;
    values.push_back({"", interface.entry.returns});
    for (const auto& [name, type] : values) {
        if (type.holds_nodes() || type.is_void() || type.innermost() == Scalar::character)
            return "the type " + to_string(type);
    }
    return std::nullopt;
}

class PluginPath final : public FastPath {
public:
    using FastPath::FastPath;

    std::string toolchain() override { return "plugin version 1"; }

    Compiled compile(const Source& source, const Target& target) override {
        if (target.is_program())
            return {
                .errors =
                    source.file_name() +
                    " is no source file of a known language, and the suite wants a whole program"};
        if (const auto lacking = beyond_plugins(target.function.value()))
            return {.errors = source.file_name() +
                              " is taken for a plugin, and a plugin cannot have " + *lacking +
                              ", as this suite does. Give the source file instead."};
        if (source.bytes.starts_with("\177ELF")) return {source.bytes};
        return {.errors = source.file_name() +
                          " is not a plugin: it is no shared library. Build one with g++ -shared "
                          "-fPIC, or give a source file its language's extension."};
    }

    LaunchPlan launch_plan(const RunnerSettings& settings, const Target& /*target*/,
                           const Placement& /*placement*/) override {
        Command command = plugin_runner(resources());
        add_stated(command);
        return fork_server(std::move(command), settings);
    }
};

}  // namespace

Command plugin_runner(const Resources& resources) {
    Command command{{(resources.runtime_folder / "grader-runner").string()}};
    preload(command, resources, "grader-notes");
    return command;
}

std::unique_ptr<Language> make_plugin_path(const LanguageSpec& spec, const Resources& resources) {
    return std::make_unique<PluginPath>(spec, resources);
}

}  // namespace grader
