#include "languages/command_builder.hpp"

#include <spdlog/fmt/fmt.h>

#include <sysexits.h>
#include <algorithm>

#include "languages/compile_cache.hpp"
#include "languages/driver_template.hpp"
#include "os/error.hpp"
#include "text/strings.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

/// The entry alone, then with the sources beside it, then with all. So a program of several files
/// is built whole, and a student's other programs do no harm to one that stands alone.
std::vector<Words> source_lists(const std::string& entry, const Source& source,
                                bool tries_folder_first) {
    std::vector<Words> lists(3);
    for (const auto& companion : source.companions) {
        const fs::path path = companion.first;
        if (lowercase_extension(path) != lowercase_extension(source.path)) continue;
        if (path.parent_path() == fs::path(entry).parent_path())
            lists[1].push_back("./" + path.string());
        lists[2].push_back("./" + path.string());
    }
    // Last, because some compilers need a module before its user.
    for (Words& list : lists) list.push_back("./" + entry);
    lists.erase(std::unique(lists.begin(), lists.end()), lists.end());
    if (tries_folder_first && lists.size() > 1) std::swap(lists[0], lists[1]);
    return lists;
}

/// The suite's flags go before the sources, in the last step that takes any, unless a step says
/// where.
std::vector<Words> with_place_for_flags(std::vector<Words> steps) {
    if (std::ranges::any_of(steps, [](const Words& step) { return mentions(step, "flags"); }))
        return steps;
    const auto names_source = [](const std::string& word) {
        return mentions({word}, "sources") || mentions({word}, "main");
    };
    const auto taker = std::find_if(steps.rbegin(), steps.rend(), [&](const Words& step) {
        return std::ranges::any_of(step, names_source);
    });
    Words& step = taker != steps.rend() ? *taker : steps.back();
    step.insert(std::ranges::find_if(step, names_source), "{flags}");
    return steps;
}

/// A function's compiler gets the variables that its driver will.
Commands with_variables(Commands commands, const Target& target) {
    if (target.is_program()) return commands;
    for (const std::string& variable : environment_of(*target.function)) {
        const size_t equals = variable.find('=');
        commands.environment[variable.substr(0, equals)] = variable.substr(equals + 1);
    }
    return commands;
}

std::string describe_steps(const std::vector<Words>& steps, const Commands& commands) {
    std::string text;
    for (const Words& step : steps) text += join(step, "\n") + "\n\n";
    for (const auto& [name, value] : commands.environment)
        text += fmt::format("{}={}\n", name, value);
    return text;
}

}  // namespace

Compiled CommandBuilder::build(const Commands& commands, const Source& source,
                               const Target& target) {
    Files files = source.files;
    const fs::path folder = fs::path(source.path).parent_path();
    const std::string entry =
        commands.source_name.empty() ? source.path : (folder / commands.source_name).string();
    files.erase(source.path);
    files[entry] = source.files.at(source.path);
    if (!commands.driver.empty()) {
        const std::string driver = render_driver(commands.driver, target);
        if (commands.appends_driver) files[entry] += "\n\n" + driver;
        if (!commands.appends_driver)
            files["grader_driver" + commands.driver.extension().string()] = driver;
    }
    const std::string key =
        digest_of_fields({{"tools", tools_.identity()},
                          {"judge", file_identity("/proc/self/exe")},
                          {"commands", describe_steps(commands.compile, commands)},
                          {"flags", join(target.flags, "\n")},
                          {"function", target.is_program() ? "" : to_string(*target.function)},
                          {"imports", target.implicit_imports ? "yes" : "no"},
                          {"entry", entry},
                          {"files", pack_files(files)}});
    Compiled compiled = compile_cached(resources_.cache, key, source, [&] {
        return build_anew(commands, source, files, entry, target);
    });
    if (compiled.errors && !commands.source_name.empty())
        compiled.errors = replace_all(*compiled.errors, commands.source_name, source.file_name());
    return compiled;
}

Compiled CommandBuilder::build_anew(const Commands& commands, const Source& source,
                                    const Files& files, const std::string& entry,
                                    const Target& target) {
    const std::vector<Words> steps = with_place_for_flags(commands.compile);
    const bool takes_sources =
        std::ranges::any_of(steps, [](const Words& step) { return mentions(step, "sources"); });
    std::map<std::string, Words> values = function_placeholders(target);
    values["main"] = {"./" + entry};
    values["main_stem"] = {fs::path(entry).stem()};
    values["main_folder"] = {(fs::path(".") / entry).parent_path()};
    values["driver"] = {"./grader_driver" + commands.driver.extension().string()};
    values["flags"] = target.flags;
    if (!tools_.spec().prepare.empty()) values["prepared"] = {prepared_folder()};

    std::vector<std::string> errors;
    for (const Words& sources : source_lists(entry, source, commands.builds_by_folder)) {
        const TempDir scratch;
        write_files(scratch.path(), files);
        fs::create_directories((scratch.path() / output_path).parent_path());
        values["sources"] = sources;
        values["out"] = {scratch.path() / output_path};
        const ToolRun run = run_steps(steps, with_variables(commands, target), values,
                                      scratch.path(), target.limits);
        if (run.passed_limit) return {.errors = target.limits.message()};
        // Only a function's commands are ours. Another compiler's status may count its errors.
        if (run.exit_code == EX_UNAVAILABLE && !target.is_program())
            throw JudgeError(first_errors(run.output));
        if (run.succeeded) return {pack_files(new_files_in(scratch.path(), files))};
        errors.push_back(
            first_errors(replace_all(replace_all(run.output, scratch.path().string() + "/./", ""),
                                     scratch.path().string() + "/", "")));
        if (!takes_sources) break;
    }
    // Alone, the entry would be blamed for all that its neighbours define.
    return {.errors = errors.at(errors.size() > 1 && !commands.builds_by_folder ? 1 : 0)};
}

ToolRun CommandBuilder::run_steps(const std::vector<Words>& steps, const Commands& commands,
                                  std::map<std::string, Words> values, const fs::path& folder,
                                  const CompileLimits& limits) const {
    values["folder"] = {folder};
    values.merge(memory_placeholders(limits.memory_bytes));
    ToolRun run{true};
    for (auto step = steps.begin(); step != steps.end() && run.succeeded; ++step) {
        Command command = tools_.command(*step, commands.environment, values);
        const fs::path tool_folder =
            fs::path(tools_.command({step->at(0)}, {}, values).arguments.back()).parent_path();
        append(command.files.readable, system_tool_folders());
        command.files.readable.push_back(tool_folder);
        if (values.contains("prepared")) command.files.readable.emplace_back(values["prepared"][0]);
        command.environment.push_back("PATH=" + tool_folder.string() + ":/usr/bin:/bin");
        append(command.environment, temporary_variables(folder));
        // Runtimes with a collector reserve far more addresses than they use.
        command.data_bytes = 2 * limits.memory_bytes;
        run = run_compiler(resources_.sandbox, std::move(command), folder, limits);
    }
    return run;
}

std::unique_ptr<TempDir> CommandBuilder::prepare() {
    const ToolchainSpec& spec = tools_.spec();
    const std::string key =
        digest_of_fields({{"tools", tools_.identity()},
                          {"judge", file_identity("/proc/self/exe")},
                          {"prepare", describe_steps(spec.prepare, spec.program)}});
    auto folder = std::make_unique<TempDir>();
    if (const auto packed = resources_.cache.find(key)) {
        write_files(folder->path(), unpack_files(*packed));
        return folder;
    }
    is_preparing_ = true;
    constexpr CompileLimits generous{std::chrono::minutes(5)};
    const ToolRun run = run_steps(spec.prepare, spec.program, {{"prepared", {folder->path()}}},
                                  folder->path(), generous);
    is_preparing_ = false;
    if (!run.succeeded)
        throw JudgeError(tools_.version() + " cannot be prepared:\n" + first_errors(run.output));
    const std::string packed = pack_files(new_files_in(folder->path(), {}));
    resources_.cache.store(key, ByteSource(packed));
    return folder;
}

}  // namespace grader
