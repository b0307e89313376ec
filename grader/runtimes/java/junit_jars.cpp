#include "runtimes/java/junit_jars.hpp"

#include <spdlog/fmt/fmt.h>

#include "os/lists.hpp"
#include "runtimes/java/jvm_flags.hpp"
#include "text/strings.hpp"
#include "toolchain/tools/tool_files.hpp"

namespace grader {
namespace {

const fs::path debian_jar_folder = "/usr/share/java";

/// It comes whole from the suite or whole from Debian, since two versions do not mix.
struct TestLibrary {
    std::string title;
    /// A pattern for the start of its full names.
    std::string imported;
    /// The first shows that a jar holds it, and it needs all.
    Words classes;
    std::string debian_package;
    /// The first is its own.
    Words debian_jars;
    std::string adapter = {};
};

const std::vector<TestLibrary>& test_libraries() {
    static const std::vector<TestLibrary> all{
        {"JUnit 5",
         "org.junit.jupiter",
         {"org/junit/jupiter/api/Test", "org/junit/jupiter/engine/JupiterTestEngine",
          "org/junit/platform/launcher/Launcher", "org/junit/platform/engine/TestEngine",
          "org/junit/platform/commons/JUnitException", "org/opentest4j/AssertionFailedError"},
         "junit5",
         {"junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params",
          "junit-platform-commons", "junit-platform-engine", "junit-platform-launcher",
          "opentest4j", "apiguardian-api", "univocity-parsers"},
         "Jupiter.java"},
        {"JUnit 4", "org.junit.[A-Z]", {"org/junit/Test"}, "junit4", {"junit4"}, "Junit4.java"},
        {"Hamcrest", "org.hamcrest", {"org/hamcrest/Matcher"}, "libhamcrest-java", {"hamcrest"}},
        {"AssertJ",
         "org.assertj",
         {"org/assertj/core/api/Assertions"},
         "libassertj-core-java",
         {"assertj-core", "byte-buddy"}}};
    return all;
}

fs::path debian_jar(const std::string& name) {
    return real_path_or_empty(debian_jar_folder / (name + ".jar"));
}

/// The suite's jars that serve tests. An archive holds the names of its files as plain text.
class SuiteJars {
public:
    explicit SuiteJars(const Libraries& libraries) {
        static const Words folders{"org/junit/",     "org/opentest4j/", "org/apiguardian/",
                                   "com/univocity/", "org/hamcrest/",   "org/assertj/",
                                   "org/mockito/",   "org/objenesis/",  "net/bytebuddy/"};
        for (const fs::path& entry : library_class_path(libraries)) {
            if (is_existing_folder(entry)) continue;
            std::string bytes = read_own_file(entry);
            if (std::ranges::none_of(folders,
                                     [&](const auto& folder) { return contains(bytes, folder); }))
                continue;
            paths.push_back(entry);
            contents_.push_back(std::move(bytes));
        }
    }

    /// Empty if there is none.
    fs::path holder_of(const std::string& class_name) const {
        for (size_t index = 0; index < paths.size(); ++index) {
            if (contains(contents_[index], class_name + ".class")) return paths[index];
        }
        return {};
    }

    std::vector<fs::path> paths;

private:
    Words contents_;
};

void require_whole(const TestLibrary& library, const SuiteJars& own) {
    for (const std::string& name : library.classes) {
        if (!own.holder_of(name).empty()) continue;
        throw MissingToolchain(fmt::format(
            "the suite's libraries hold a part of {}, without {}: name the jar "
            "junit-platform-console-standalone in their place, or none and apt install {}",
            library.title, replace_all(name, "/", "."), library.debian_package));
    }
}

}  // namespace

JunitJars find_junit_jars(const Libraries& libraries) {
    const SuiteJars own(libraries);
    JunitJars found{own.paths};
    for (const TestLibrary& library : test_libraries()) {
        const fs::path debians = debian_jar(library.debian_jars[0]);
        fs::path holder = own.holder_of(library.classes[0]);
        if (!holder.empty() && holder != debians) {
            require_whole(library, own);
        } else if (!debians.empty()) {
            holder = debians;
            append(found.jars, transformed(library.debian_jars, debian_jar));
        } else {
            found.missing[library.imported] = fmt::format("{} is not installed: apt install {}",
                                                          library.title, library.debian_package);
            continue;
        }
        if (library.adapter.empty()) continue;
        found.adapters.push_back(library.adapter);
        if (std::ranges::count(found.names, holder.stem().string()) == 0)
            found.names.push_back(holder.stem().string());
    }
    if (found.adapters.empty())
        throw MissingToolchain("JUnit is not installed: apt install junit5");
    std::erase(found.jars, fs::path());
    return found;
}

}  // namespace grader
