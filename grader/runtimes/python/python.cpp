#include "runtimes/fast_path.hpp"
#include "text/strings.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

class PythonPath final : public FastPath {
public:
    using FastPath::FastPath;

    std::string toolchain() override { return interpreter_.get().toolchain.version; }

    /// The runner compiles it, once for all cases.
    Compiled compile(const Source& source, const Target& /*target*/) override {
        interpreter_.get();
        // Both forms: the runner prefers the bytes if they declare an encoding that fits them.
        return {encode(Array{{source.bytes}, {source.text}, {source.path}})};
    }

    LaunchPlan launch_plan(const RunnerSettings& settings, const Target& /*target*/,
                           const Placement& /*placement*/) override {
        const Interpreter& python = interpreter_.get();
        const fs::path script = folder_ / "runner.py";
        Command command{
            {python.toolchain.program.string(), "-S", "-B", "-X", "utf8"},
            {"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "GRADER_PATH=" + python.search_path}};
        append(command.arguments, own_flags(commands().run));
        command.arguments.push_back(script);
        command.files.readable = python.toolchain.readable;
        command.files.readable.push_back(folder_);
        add_stated(command);
        preload(command, resources(), "grader-notes");
        LaunchPlan plan = fork_server(std::move(command), settings);
        plan.max_resident_bytes +=
            static_cast<uint64_t>(spec().toolchains[0].runtime_memory_mb) * mebibyte;
        return plan;
    }

private:
    struct Interpreter {
        Toolchain toolchain;
        /// As its site module makes it, which need not run again for each runner.
        std::string search_path;
    };

    fs::path folder_ = resources().runtime_folder / "python";
    Lazy<Interpreter> interpreter_{[this] { return find(); }};

    Interpreter find() const {
        const std::string advice = spec().how_to_install();
        const TrustedRun run = ask_tool({require_tool(commands().run[0], advice), "-E", "-B", "-X",
                                         "utf8", folder_ / "locate.py"},
                                        advice);
        const std::vector<std::string_view> lines = split_lines(run.out);
        if (lines.size() < 4)
            throw MissingToolchain(commands().run[0] + " does not say where it lives; " + advice);
        Interpreter python{{lines[0], std::string(lines[1]), private_libraries(lines[0])},
                           std::string(lines[2])};
        python.toolchain.readable.insert(python.toolchain.readable.end(), lines.begin() + 3,
                                         lines.end());
        return python;
    }
};

}  // namespace

std::unique_ptr<Language> make_python_path(const LanguageSpec& spec, const Resources& resources) {
    return std::make_unique<PythonPath>(spec, resources);
}

}  // namespace grader
