#include <re2/re2.h>

#include "runtimes/javascript/node_runtime.hpp"
#include "runtimes/javascript/test_builder.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

constexpr const char* jest_advice =
    R"(install it with: npm install -g jest, or name a node_modules that holds it in "libraries")";

/// The folder of packages that holds it.
fs::path find_jest(const Part& part) {
    std::vector<fs::path> folders = part.context().libraries.paths;
    try {
        // The command is a link to jest/bin/jest.js.
        const fs::path script = real_path_or_empty(part.tools().program_of("jest"));
        folders.push_back(script.parent_path().parent_path().parent_path());
    } catch (const MissingToolchain&) {
        // It need not be on PATH.
    }
    const fs::path prefix = part.tools().run_tool().program.parent_path().parent_path();
    append(folders,
           {prefix / "lib/node_modules", "/usr/local/lib/node_modules", "/usr/share/nodejs"});
    for (const fs::path& folder : folders) {
        if (folder.is_absolute() && is_existing_file(folder / "jest/package.json")) return folder;
    }
    throw MissingToolchain(std::string("jest is not installed; ") + jest_advice);
}

class JestBuilder final : public JavaScriptTestBuilder {
public:
    using JavaScriptTestBuilder::JavaScriptTestBuilder;

    std::string version() override {
        std::string number;
        RE2::PartialMatch(try_read_file(find_jest(*this) / "jest/package.json").value_or(""),
                          R"("version"\s*:\s*"([^"]+))", &number);
        require_version("jest " + number, "29", jest_advice);
        return "jest " + number + ", " + tools().version();
    }
};

class JestRuntime final : public NodeRuntime {
public:
    using NodeRuntime::NodeRuntime;

    LaunchPlan plan(const Launch& launch) override {
        constexpr uint64_t framework_bytes = 128 * mebibyte;
        LaunchPlan plan = plan_for(
            launch,
            {.name = "jest_runner.cjs", .packages = folder_.get(), .heap_bytes = framework_bytes});
        plan.command.arguments.push_back(folder_.get() / "jest");
        plan.max_resident_bytes += framework_bytes;
        return plan;
    }

private:
    Lazy<fs::path> folder_{[this] { return find_jest(*this); }};
};

const Registered<FrameworkKind> jest_framework(
    {"jest", {"javascript"}, make_part<JestBuilder>, make_part<JestRuntime>});

}  // namespace
}  // namespace grader
