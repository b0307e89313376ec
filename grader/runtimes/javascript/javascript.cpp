#include "runtimes/javascript/javascript.hpp"

#include "toolchain/builder.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// The runner compiles it, once for all cases.
class JavaScriptBuilder final : public Builder {
public:
    using Builder::Builder;

    Compiled build(const SourceSet& sources, const Target& target) override {
        return as_javascript(sources.entry, sources.files, {}, sources, target);
    }
};

const Registered<BuilderKind> javascript_builder({"javascript", "JavaScript",
                                                  make_part<JavaScriptBuilder>});

}  // namespace

Compiled as_javascript(const std::string& entry, Files files, const Array& source_maps,
                       const SourceSet& sources, const Target& target) {
    Compiled compiled{encode(Array{{files.at(entry)}, {entry}, {source_maps}})};
    if (target.is_program() || sources.files.size() > 1) {
        compiled.files = std::move(files);
        // Node would otherwise look for one in the folders above.
        compiled.files.emplace("package.json", "{}");
    }
    return compiled;
}

}  // namespace grader
