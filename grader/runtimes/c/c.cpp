#include "os/error.hpp"
#include "runtimes/c/c_call.hpp"
#include "runtimes/c/c_functions.hpp"
#include "runtimes/native/native_builder.hpp"
#include "runtimes/native/native_nodes.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool asks_for_uthash(std::string_view errors) {
    return contains(errors, "unknown type name 'UT_hash_handle'") ||
           contains(errors, "uthash.h: No such file") ||
           contains(errors, "'uthash.h' file not found");
}

class CBuilder final : public NativeBuilder {
public:
    explicit CBuilder(const Context& context)
        : NativeBuilder(context, {"c", "solution.c", {"shim.h"}, "imports.h", define_c_nodes}) {}

    Compiled build(const SourceSet& sources, const Target& target) override {
        Compiled compiled = NativeBuilder::build(sources, target);
        compiled.needs.answer_lengths = contains(compiled.artifact, needs_lengths_symbol);
        return compiled;
    }

private:
    void add_headers(Job& job) override {
        if (job.target.implicit_imports)
            job.flags.insert(job.flags.end(), {"-include", "imports.h"});
    }

    bool lacks_uthash(const Target& target) {
        const std::string text = "#include <uthash.h>\nUT_hash_handle handle;\n";
        Job trial{text, target};
        trial.flags = code_command(trial.readable);
        append(trial.flags, target.flags);
        return !compile_alone(trial, {"-fsyntax-only"}).succeeded;
    }

    Compiled build_plugin(Job& job) override {
        const ToolRun alone =
            compile_alone(job, is_clang() ? Words{"-S", "-Xclang", "-ast-print", "-o", "functions"}
                                          : Words{"-fsyntax-only", "-aux-info", "functions"});
        if (!alone.succeeded && job.target.implicit_imports && asks_for_uthash(alone.output) &&
            lacks_uthash(job.target))
            throw JudgeError(
                "the solution uses uthash, which implicit_imports promises and this machine lacks: "
                "apt install uthash-dev");
        if (!alone.succeeded) return result_of(job, alone);

        const Interface& interface = job.target.function.value();
        // The file has just been held to its standard, and the shim needs a later one.
        const Words flags = standard_of(job.target) < 1999 ? Words{"-std=gnu99"} : Words();
        const std::string listing = read_own_file(job.scratch.path() / "functions");
        const std::vector<CFunction> functions = is_clang() ? parse_printed_code(listing, job.text)
                                                            : parse_aux_info(listing, "solution.c");
        if (const auto calls = write_c_calls(functions, interface)) {
            const ToolRun run = compile_with_shim(job, "", *calls, flags);
            if (!blames_shim(run)) return result_of(job, run);
        }
        std::vector<std::string> found;
        for (const CFunction& function : functions)
            found.insert(function.name == interface.entry.name ? found.begin() : found.end(),
                         function.prototype);
        return no_such_function(job.target, found, c_convention_for(interface));
    }
};

const Registered<BuilderKind> c_builder({"c", "machine code", make_part<CBuilder>});

}  // namespace
}  // namespace grader
