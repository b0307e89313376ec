#include "language/c_call.hpp"
#include "language/native_language.hpp"

namespace grader {
namespace {

class C final : public NativeLanguage {
public:
    explicit C(const Workshop& workshop)
        : NativeLanguage(workshop,
                         {"gcc", "c", "-std=gnu17", "solution.c", "shim.h", "imports.h"}) {}

private:
    void add_headers(Job& job) override {
        if (job.task.implicit_imports) job.flags.insert(job.flags.end(), {"-include", "imports.h"});
    }

    Compiled build_plugin(Job& job) override {
        const ToolRun alone = compile_alone(job, {"-fsyntax-only", "-aux-info", "functions"});
        if (!alone.succeeded) return result_of(job, alone);

        const Signature& signature = job.task.signature;
        std::vector<std::string> found;
        for (const CFunction& function :
             parse_aux_info(read_own_file(job.scratch.path() / "functions"), "solution.c")) {
            const bool is_named = function.name == signature.name;
            found.insert(is_named ? found.begin() : found.end(), function.prototype);
            const auto call = is_named ? write_c_call(function, signature) : std::nullopt;
            if (!call) continue;
            const ToolRun run =
                compile_with_shim(job, "", "static void grader_call(void) {\n" + *call + "}");
            if (!blames_shim(run)) return result_of(job, run);
        }
        return no_such_function(job.task, found, c_convention_for(signature));
    }
};

}  // namespace

std::unique_ptr<Language> make_c(const Workshop& workshop) {
    return std::make_unique<C>(workshop);
}

}  // namespace grader
