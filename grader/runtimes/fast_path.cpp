#include "runtimes/fast_path.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace grader {
namespace {

struct FastPathRow {
    std::string_view name;
    /// Parts of the names of the programs that it stands in for. Empty for a command it has none
    /// of.
    Words compilers;
    Words runtimes;
    std::unique_ptr<Language> (*make)(const LanguageSpec&, const Resources&);
};

const std::vector<FastPathRow>& fast_paths() {
    static const std::vector<FastPathRow> table{
        {"cpp", {"g++"}, {"{out}"}, make_cpp_path},
        {"c", {"gcc"}, {"{out}"}, make_c_path},
        {"jvm", {"javac"}, {"java"}, make_jvm_path},
        {"kotlin", {"kotlinc"}, {"java"}, make_jvm_path},
        {"typescript", {"tsc", "node"}, {"node"}, make_node_path},
        {"python", {}, {"python", "pypy"}, make_python_path},
        {"node", {}, {"node"}, make_node_path},
        {"plugin", {}, {}, make_plugin_path},
    };
    return table;
}

/// Whether it is one of `programs` with nothing but flags, their values and placeholders.
bool is_plain_call(const Words& command, const Words& programs) {
    if (command.empty() || programs.empty()) return command.empty() && programs.empty();
    const std::string name = fs::path(command[0]).filename();
    for (size_t index = 1; index < command.size(); ++index) {
        const std::string& word = command[index];
        const bool is_flag = placeholders_in(word).empty() &&
                             (word.starts_with('-') || command[index - 1].starts_with('-'));
        if (!is_flag && !word.starts_with('{')) return false;
    }
    return std::ranges::any_of(programs,
                               [&](const std::string& program) {
                                   return name.starts_with(program) ||
                                          contains(name, "-" + program);
                               }) &&
           (command[0] != "{out}" || command.size() == 1);
}

}  // namespace

Words fast_path_names() {
    Words names;
    for (const FastPathRow& row : fast_paths()) names.emplace_back(row.name);
    return names;
}

std::unique_ptr<Language> make_fast_path(const LanguageSpec& spec, const Resources& resources) {
    const ToolchainSpec& toolchain = spec.toolchains[0];
    const Commands& commands = toolchain.program;
    const auto row = std::ranges::find(fast_paths(), toolchain.fast_path, &FastPathRow::name);
    const bool fits =
        row != fast_paths().end() && commands.compile.size() <= 1 &&
        is_plain_call(commands.compile.empty() ? Words() : commands.compile[0], row->compilers) &&
        is_plain_call(commands.run, row->runtimes);
    return fits ? row->make(spec, resources) : nullptr;
}

void FastPath::require_least_version(const std::string& version) const {
    require_version(version, spec_.toolchains[0].least_version, spec_.how_to_install());
}

std::vector<fs::path> FastPath::stated_folders() const {
    const Words folders =
        fill_in(spec_.toolchains[0].readable, [](const std::string&) { return Words(); });
    return {folders.begin(), folders.end()};
}

void FastPath::add_stated(Command& command) const {
    append(command.files.readable, stated_folders());
    for (const auto& [name, value] : commands().environment) {
        if (placeholders_in(value).empty())
            command.environment.insert(command.environment.begin(), join({name, value}, "="));
    }
}

}  // namespace grader
