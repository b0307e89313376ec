#include "runtimes/java/java_builder.hpp"

namespace grader {

std::optional<std::string> JavaBuilder::why_unparsable(const ProvidedFile& file) const {
    if (!file.path.ends_with(".java")) return std::nullopt;
    return file.find_syntax_error(
        "expected$|^illegal (?:start|character)|^reached end of file|^unclosed |^not a statement");
}

JvmBuilder::Server JavaBuilder::describe_server() const {
    const Tool& javac = tools().compile_tool();
    return {javac.program.parent_path() / "java", "grader.CompileServer", javac.options};
}

namespace {

const Registered<BuilderKind> java_builder({"java", "classes", make_part<JavaBuilder>,
                                            why_jvm_flags_refused});

}  // namespace
}  // namespace grader
