#include "os/error.hpp"
#include "runtimes/c/c_call.hpp"
#include "runtimes/native/native.hpp"
#include "runtimes/native/native_nodes.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool asks_for_uthash(std::string_view errors) {
    return contains(errors, "unknown type name 'UT_hash_handle'") ||
           contains(errors, "uthash.h: No such file");
}

class C final : public NativePath {
public:
    C(const LanguageSpec& spec, const Resources& resources)
        : NativePath(spec, resources,
                     {"c", "solution.c", {"shim.h"}, "imports.h", define_c_nodes}) {}

    bool needs_answer_lengths(const std::string& artifact) const override {
        return contains(artifact, needs_lengths_symbol);
    }

private:
    void add_headers(Job& job) override {
        if (job.target.implicit_imports)
            job.flags.insert(job.flags.end(), {"-include", "imports.h"});
    }

    bool lacks_uthash(const Target& target) {
        const std::string text = "#include <uthash.h>\nUT_hash_handle handle;\n";
        Job trial{text, target};
        trial.flags = target.flags;
        trial.readable = stated_folders();
        return !compile_alone(trial, {"-fsyntax-only"}).succeeded;
    }

    Compiled build_plugin(Job& job) override {
        const ToolRun alone = compile_alone(job, {"-fsyntax-only", "-aux-info", "functions"});
        if (!alone.succeeded && job.target.implicit_imports && asks_for_uthash(alone.output) &&
            lacks_uthash(job.target))
            throw JudgeError(
                "the solution uses uthash, which implicit_imports promises and this machine lacks: "
                "apt install uthash-dev");
        if (!alone.succeeded) return result_of(job, alone);

        const Interface& interface = job.target.function.value();
        // The file has just been held to its standard, and the shim needs a later one.
        const std::string standard = standard_of(job.target);
        const Words flags =
            standard.ends_with("89") || standard.ends_with("90") ? Words{"-std=gnu99"} : Words();
        const std::vector<CFunction> functions =
            parse_aux_info(read_own_file(job.scratch.path() / "functions"), "solution.c");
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

}  // namespace

std::unique_ptr<Language> make_c_path(const LanguageSpec& spec, const Resources& resources) {
    return std::make_unique<C>(spec, resources);
}

}  // namespace grader
