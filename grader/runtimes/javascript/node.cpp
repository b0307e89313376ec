#include "runtimes/javascript/node.hpp"

#include <spdlog/fmt/fmt.h>

#include "os/machine.hpp"
#include "text/strings.hpp"
#include "value/wire.hpp"

namespace grader {

Compiled NodePath::compile(const Source& source, const Target& target) {
    node_.get();
    return to_run(source.path, source.files, {}, source, target);
}

Compiled NodePath::to_run(const std::string& entry, Files files, const Array& source_maps,
                          const Source& source, const Target& target) {
    Compiled compiled{encode(Array{{files.at(entry)}, {entry}, {source_maps}})};
    if (target.is_program() || source.files.size() > 1) {
        compiled.files = std::move(files);
        // Node would otherwise look for one in the folders above.
        compiled.files.emplace("package.json", "{}");
    }
    return compiled;
}

LaunchPlan NodePath::launch_plan(const RunnerSettings& settings, const Target& target,
                                 const Placement& /*placement*/) {
    const Toolchain& node = node_.get();
    // V8 must notice the end of the stack before the kernel does, and counts it in an int.
    constexpr uint64_t stack_margin = 2 * mebibyte;
    const uint64_t stack_bytes =
        std::min<uint64_t>(settings.memory_bytes, 1024 * mebibyte) + stack_margin;
    const uint64_t usable_stack =
        std::max(std::min<uint64_t>(stack_bytes, hard_limit(RLIMIT_STACK)),
                 stack_margin + mebibyte) -
        stack_margin;
    constexpr uint64_t own_heap_mb = 8;
    Command command{
        {node.program.string(),
         fmt::format("--max-old-space-size={}", settings.memory_bytes / mebibyte + own_heap_mb),
         "--max-semi-space-size=16", fmt::format("--stack-size={}", usable_stack / kibibyte),
         "--v8-pool-size=1", "--no-warnings", "--experimental-vm-modules",
         (runner_folder() / (target.is_program() ? "program.cjs" : "runner.cjs")).string(),
         settings.isolation == Isolation::shared ? "shared" : "process"}};
    const Words flags = own_flags(commands().run);
    command.arguments.insert(command.arguments.end() - 2, flags.begin(), flags.end());
    command.files.readable = node.readable;
    command.files.readable.push_back(runner_folder());
    command.stack_bytes = stack_bytes;
    add_stated(command);
    preload(command, resources(), "grader-notes");
    LaunchPlan program = warm_runtime(std::move(command), settings);
    program.out_of_memory_marks = spec().toolchains[0].out_of_memory_marks;
    return program;
}

Toolchain NodePath::find_node() const {
    const std::string advice = spec().how_to_install();
    const TrustedRun run = ask_tool({require_tool(commands().run[0], advice), "-p",
                                     "[process.execPath, process.version].join('\\n')"},
                                    advice);
    const std::vector<std::string_view> lines = split_lines(run.out);
    if (lines.size() != 2) throw MissingToolchain("node does not say where it lives; " + advice);
    Toolchain toolchain{lines[0], "node " + std::string(lines[1]), private_libraries(lines[0])};
    // A compiled language states the least version of its compiler.
    if (commands().compile.empty()) require_least_version(toolchain.version);
    return toolchain;
}

std::unique_ptr<Language> make_node_path(const LanguageSpec& spec, const Resources& resources) {
    if (!spec.toolchains[0].program.compile.empty()) return make_typescript_path(spec, resources);
    return std::make_unique<NodePath>(spec, resources);
}

}  // namespace grader
