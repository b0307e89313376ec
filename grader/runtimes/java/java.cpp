#include "runtimes/java/jvm_builder.hpp"

namespace grader {
namespace {

class JavaBuilder final : public JvmBuilder {
public:
    using JvmBuilder::JvmBuilder;

    std::optional<std::string> why_unparsable(const ProvidedFile& file) const override {
        if (!file.path.ends_with(".java")) return std::nullopt;
        return file.find_syntax_error(
            "expected$|^illegal (?:start|character)|^reached end of file|^unclosed |^not a "
            "statement");
    }

private:
    Server describe_server() const override {
        const Tool& javac = tools().compile_tool();
        return {javac.program.parent_path() / "java", "grader.CompileServer", javac.options};
    }
};

const Registered<BuilderKind> java_builder({"java", "classes", make_part<JavaBuilder>,
                                            why_jvm_flags_refused});

}  // namespace
}  // namespace grader
