#include <spdlog/fmt/fmt.h>

#include "runtimes/java/java_builder.hpp"
#include "runtimes/java/junit_jars.hpp"
#include "runtimes/java/jvm.hpp"
#include "text/strings.hpp"
#include "toolchain/framework.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// What would change how a student is tested, and what their own build has left.
bool meddles_with_junit(const fs::path& file) {
    return file.filename() == "junit-platform.properties" || file.extension() == ".class" ||
           file.parent_path().filename() == "mockito-extensions" ||
           (file.parent_path().filename() == "services" &&
            file.filename().native().starts_with("org.junit."));
}

/// The runner does the rest: see inside/TestSources.java and inside/TestRun.java.
class JunitBuilder final : public JavaBuilder {
public:
    using JavaBuilder::JavaBuilder;

    std::string version() override {
        return "JUnit (" + join(junit_.get().names, ", ") + "), " + tools().version();
    }

    Compiled build(const SourceSet& sources, const Target& target) override {
        const auto is_test = [&](const std::string& file) {
            return target.provided.contains(file) &&
                   std::ranges::any_of(target.tests,
                                       [&](const auto& path) { return is_within(file, path); });
        };
        Compiled compiled{encode(Array{})};
        if (std::ranges::any_of(sources.code, is_test)) compiled = build_tests(sources, target);
        for (const auto& file : sources.files) {
            if (target.provided.contains(file.first) || !meddles_with_junit(file.first))
                compiled.files.insert(file);
        }
        append(compiled.needs.libraries, junit_.get().jars);
        append(compiled.needs.options, {"-ea", "-Dgrader.tests=true"});
        // The optimising compiler waits longer, and so spends no time on the framework's start.
        append(compiled.needs.options,
               {"-XX:Tier4InvocationThreshold=100000", "-XX:Tier4MinInvocationThreshold=12000",
                "-XX:Tier4CompileThreshold=300000"});
        return compiled;
    }

private:
    Lazy<JunitJars> junit_{[this] { return find_junit_jars(context().libraries); }};
    Lazy<Array> adapters_{[this] { return build_adapters(); }};

    /// With the runner, whose interface the adapters implement. One class path for all that is
    /// built lets the compiler keep its jars open.
    Libraries class_path() {
        Libraries all = context().libraries;
        append(all.paths, junit_.get().jars);
        all.paths.push_back(runner_jar(resources()));
        return all;
    }

    /// Only now, since they must suit the suite's JUnit, and grader builds without any.
    Array build_adapters() {
        Array classes;
        for (const std::string& name : junit_.get().adapters) {
            const fs::path file = resources().runtime_folder / "languages/java/junit" / name;
            const Compiled compiled = JavaBuilder::build(
                {file, {{name, read_own_file(file)}}, name}, {.libraries = class_path()});
            if (compiled.errors)
                throw MissingToolchain("grader cannot work with " + version() +
                                       "; it needs JUnit 4.12 or 5.5, or a later one\n" +
                                       *compiled.errors);
            append(classes, decode(compiled.artifact).value().get<Array>());
        }
        return classes;
    }

    Compiled build_tests(const SourceSet& sources, Target target) {
        const Array& adapters = adapters_.get();
        target.libraries = class_path();
        Compiled compiled = JavaBuilder::build(sources, target);
        if (compiled.errors) {
            require_imported_libraries(sources, target);
            return compiled;
        }
        Array classes = decode(compiled.artifact).value().get<Array>();
        append(classes, adapters);
        compiled.artifact = encode(classes);
        return compiled;
    }

    /// Only the teacher's files can show that the machine lacks something.
    void require_imported_libraries(const SourceSet& sources, const Target& target) {
        // A provided jar may hold it.
        if (!provided_class_path({}, target.provided).empty()) return;
        for (const auto& [imported, advice] : junit_.get().missing) {
            const std::string pattern = fmt::format("(?m)^import (?:static )?({})", imported);
            for (const std::string& file : sources.code) {
                if (target.provided.contains(file) &&
                    !first_match(sources.text_of(file), pattern).empty())
                    throw MissingToolchain(advice);
            }
        }
    }
};

std::unique_ptr<Runtime> make_jvm_runtime(const Part::Context& context) {
    return kind_named<RuntimeKind>("jvm").make(context);
}

const Registered<FrameworkKind> junit_framework(
    {"junit", {"java"}, make_part<JunitBuilder>, make_jvm_runtime});

}  // namespace
}  // namespace grader
