#include <re2/re2.h>

#include "runtimes/python/forked_python.hpp"
#include "text/strings.hpp"
#include "toolchain/framework.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

/// Debian's pytest is pure Python, and so serves an interpreter that has none.
const fs::path debian_packages = "/usr/lib/python3/dist-packages";

struct PytestPlace {
    fs::path folder;
    enum class Owner { suite, interpreter, debian } owner;
};

PytestPlace find_pytest(const Part& part) {
    const auto holds_it = [](const fs::path& folder) {
        return is_existing_file(folder / "pytest/__init__.py");
    };
    for (const fs::path& library : part.context().libraries.paths) {
        if (holds_it(library)) return {library, PytestPlace::Owner::suite};
    }
    const std::string folders = replace_all(part.tools().run_tool().facts.at("path"), ":", "\n");
    for (const std::string_view folder : split_lines(folders)) {
        if (holds_it(folder)) return {folder, PytestPlace::Owner::interpreter};
    }
    if (holds_it(debian_packages)) return {debian_packages, PytestPlace::Owner::debian};
    throw MissingToolchain("pytest is not installed: apt install python3-pytest");
}

bool holds_pytest_settings(const fs::path& file) {
    static const std::set<fs::path> names{"conftest.py", "pytest.ini",     ".pytest.ini",
                                          "pytest.toml", "pyproject.toml", "setup.cfg",
                                          "tox.ini"};
    return names.contains(file.filename());
}

/// What would change how a student is tested, or stand in for the framework.
bool meddles_with_tests(const fs::path& file, const Target& target) {
    static const std::set<fs::path> modules{"pytest", "_pytest", "pluggy", "unittest"};
    const auto lies_beside_tests = [&](const std::string& path) {
        return fs::path(path).parent_path() == file.parent_path();
    };
    // Such a file would make a package of the top folder or of the tests, and so rename them.
    const bool renames_tests =
        file.filename() == "__init__.py" &&
        (!file.has_parent_path() || (file.parent_path().filename().native().starts_with("test") &&
                                     std::ranges::any_of(target.provided, lies_beside_tests)));
    // A package, or compiled code, comes before a module of the same name.
    const fs::path module = file.filename() == "__init__.py"
                                ? file.parent_path()
                                : file.parent_path() / file.filename().native().substr(
                                                           0, file.filename().native().find('.'));
    const bool hides_test = target.provided.contains(module.string() + ".py") &&
                            (file.extension() == ".py" || file.extension() == ".so");
    return holds_pytest_settings(file) || modules.contains(file.begin()->stem()) ||
           file.extension() == ".pyc" || renames_tests || hides_test;
}

class PytestBuilder final : public Builder {
public:
    using Builder::Builder;

    std::string version() override {
        const fs::path file = find_pytest(*this).folder / "_pytest/_version.py";
        std::string number;
        RE2::PartialMatch(try_read_file(file).value_or(""), R"(version = ['"]([^'"]+))", &number);
        return "pytest " + number + ", " + tools().version();
    }

    Compiled build(const SourceSet& sources, const Target& target) override {
        Compiled compiled{.files = sources.files};
        std::erase_if(compiled.files, [&](const auto& file) {
            return !target.provided.contains(file.first) && meddles_with_tests(file.first, target);
        });
        const Words provided(target.provided.begin(), target.provided.end());
        compiled.artifact = encode(Array{{to_array(target.tests)}, {to_array(provided)}});
        return compiled;
    }
};

class PytestRuntime final : public ForkedPython {
public:
    using ForkedPython::ForkedPython;

    bool can_share_process() const override { return true; }

    LaunchPlan plan(const Launch& launch) override {
        const PytestPlace& place = place_.get();
        LaunchPlan plan = plan_for(
            launch, {.name = "pytest_runner.py",
                     .last_folder = place.owner == PytestPlace::Owner::debian ? place.folder : "",
                     .preloads_library = place.owner == PytestPlace::Owner::suite});
        constexpr uint64_t framework_bytes = 24 * mebibyte;
        plan.max_resident_bytes += framework_bytes;
        // The teacher's settings may import the student's code, and pytest reads them only once.
        if (std::ranges::any_of(launch.target.provided, holds_pytest_settings)) {
            plan.command.arguments.emplace_back("settings");
        } else if (launch.settings.isolation == Isolation::shared) {
            // A fork for each test would copy most of pytest, which costs five times the test.
            plan.command.arguments.emplace_back("shared");
            plan.way = LaunchPlan::Way::warm_runtime;
            plan.command.profile.children = Children::none;
        }
        return plan;
    }

private:
    Lazy<PytestPlace> place_{[this] { return find_pytest(*this); }};
};

const Registered<FrameworkKind> pytest_framework(
    {"pytest", {"python", "pypy"}, make_part<PytestBuilder>, make_part<PytestRuntime>});

}  // namespace
}  // namespace grader
