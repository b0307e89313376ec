#include "runtimes/java/jvm_builder.hpp"

namespace grader {
namespace {

class KotlinBuilder final : public JvmBuilder {
public:
    using JvmBuilder::JvmBuilder;

    std::string version() override {
        const fs::path jdk = tools().run_tool().program.parent_path().parent_path();
        return tools().version() + " on java " + setting_in(jdk / "release", "JAVA_VERSION");
    }

private:
    Server describe_server() const override {
        const fs::path lib = fs::canonical(tools().fill_in({"{lib}"}).at(0));
        // Asked through a launcher, it gives the arguments of the JVM that its script has started.
        Words flags = tools().compile_tool().options;
        const auto main_class =
            std::ranges::find(flags, "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
        if (main_class != flags.end()) flags.erase(flags.begin(), main_class + 1);
        std::vector<fs::path> readable = link_targets({lib});
        readable.push_back(lib);
        // Without keepalive, it would index the JDK and its own library again for each file.
        return {tools().run_tool().program,
                "grader.KotlinCompileServer",
                flags,
                {"-Dkotlin.environment.keepalive=true", "-Dkotlin.colors.enabled=false"},
                {lib / "kotlin-compiler.jar"},
                readable,
                true,
                {{"-Dgrader.kotlin=true"}, {lib / "kotlin-stdlib.jar"}}};
    }
};

const Registered<BuilderKind> kotlin_builder({"kotlin", "classes", make_part<KotlinBuilder>,
                                              why_jvm_flags_refused});

}  // namespace
}  // namespace grader
