#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "runtimes/javascript/node.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/installed_tools.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// Where the script stands in the definition's compile command. The path of tsc follows it.
constexpr size_t script_index = 2;

class TypeScriptPath final : public NodePath {
public:
    using NodePath::NodePath;

    std::string toolchain() override { return tools_.get().version(); }

    std::function<bool()> expect(const fs::path& /*file*/, const Target& /*target*/) override {
        return [this] { return !std::unique_lock(compiler_mutex_, std::try_to_lock).owns_lock(); };
    }

    Compiled compile(const Source& source, const Target& target) override {
        const Words& command = commands().compile[0];
        Words flags = own_flags({command.begin() + script_index, command.end()});
        append(flags, target.flags);
        Array others = companions_value(source);
        for (const auto& [path, bytes] : source.files) {
            // Of a script, the compiler only asks whether it is there.
            if (glob_matches("*.js", path) || glob_matches("*.[cm]js", path))
                others.insert(others.end(), {{path}, {std::string()}});
            if (glob_matches("tsconfig*.json", fs::path(path).filename()) && is_valid_utf8(bytes))
                others.insert(others.end(), {{path}, {bytes}});
        }
        const std::string request = encode(Array{{source.text}, {others}, {to_array(flags)}});
        const std::string key = digest_of_fields({{"tools", tools_.get().identity()},
                                                  {"script", file_identity(command[script_index])},
                                                  {"server", file_identity(server_)},
                                                  {"request", request}});
        Compiled compiled = compile_cached(resources().cache, key, source,
                                           [&] { return ask_compiler(request, target.limits); });
        if (compiled.errors) return compiled;

        // For each file, the entry first: its path, its text and its source map.
        const Value answer = decode(compiled.artifact).value();
        const auto& outputs = answer.get<Array>();
        Files files = source.files;
        Array source_maps;
        for (const Value& output : outputs) {
            const auto& parts = output.get<Array>();
            files[parts.at(0).get<std::string>()] = parts.at(1).get<std::string>();
            source_maps.insert(source_maps.end(), {parts.at(0), parts.at(2)});
        }
        return to_run(source_maps.at(0).get<std::string>(), std::move(files), source_maps, source,
                      target);
    }

    LaunchPlan launch_plan(const RunnerSettings& settings, const Target& target,
                           const Placement& placement) override {
        LaunchPlan plan = NodePath::launch_plan(settings, target, placement);
        // The runner reads the maps itself, and only after a failure.
        std::erase(plan.command.arguments, "--enable-source-maps");
        return plan;
    }

private:
    fs::path server_ = runner_folder() / "compile_server.cjs";
    Lazy<InstalledTools> tools_{[this] { return InstalledTools::find(spec()); }};
    const std::string no_artifact_;
    /// Loading the compiler takes as long as compiling dozens of files, so there is only one.
    std::mutex compiler_mutex_;
    std::unique_ptr<Runner> compiler_;

    std::unique_ptr<Runner> start_compiler(const CompileLimits& limits) {
        const Words& plain = commands().compile[0];
        Command command = tools_.get().command(
            {plain[0], fmt::format("--max-old-space-size={}", limits.memory_bytes / mebibyte / 2),
             "--v8-pool-size=1", server_, plain[script_index], plain[script_index + 1]},
            commands().environment, {});
        command.files.readable.push_back(runner_folder());
        command.role = Role::solution;
        return make_sandboxed_runner(resources().sandbox,
                                     {LaunchPlan::Way::warm_runtime, command, limits.memory_bytes},
                                     no_artifact_, Isolation::shared);
    }

    Compiled ask_compiler(const std::string& request, const CompileLimits& limits) {
        const std::lock_guard lock(compiler_mutex_);
        // Taken out meanwhile, so that one which throws is not used again.
        std::unique_ptr<Runner> compiler =
            compiler_ ? std::move(compiler_) : start_compiler(limits);
        const Outcome outcome =
            compiler->start({request, limits.cpu_time, limits.wall_time(), 64 * mebibyte})->wait();
        compiler_ = std::move(compiler);
        const Ending& ending = outcome.ending;
        if (ending.breach != Breach::none) return {.errors = limits.message()};
        const ReplyKind kind = outcome.reply ? outcome.reply->kind : ReplyKind::error;
        if (kind == ReplyKind::answer) return {encode(outcome.reply->value)};
        if (kind == ReplyKind::unusable) return {.errors = outcome.reply->value.get<std::string>()};
        if (was_killed_from_outside(ending))
            throw JudgeError("the TypeScript compiler " + describe(ending));
        // Its heap is bounded by half of the limit.
        if (ending.peak_bytes > limits.memory_bytes / 2) return {.errors = limits.message()};
        return {.errors = "the compiler " + describe(ending) + " on this file\n" +
                          first_errors(outcome.err.text)};
    }
};

}  // namespace

std::unique_ptr<Language> make_typescript_path(const LanguageSpec& spec,
                                               const Resources& resources) {
    const Words& command = spec.toolchains[0].program.compile.at(0);
    std::error_code absent;
    const bool is_ours =
        command.size() > script_index + 1 &&
        fs::equivalent(command[script_index],
                       resources.runtime_folder / "languages/typescript/compile.cjs", absent);
    return is_ours ? std::make_unique<TypeScriptPath>(spec, resources) : nullptr;
}

}  // namespace grader
