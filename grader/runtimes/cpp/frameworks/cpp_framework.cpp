#include "runtimes/cpp/frameworks/cpp_framework.hpp"

#include "text/strings.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

std::string number_in_macros(const fs::path& header, const std::string& prefix) {
    const std::string text = try_read_file(header).value_or("");
    const auto part = [&](const char* name) {
        return first_match(text, "#define " + prefix + name + R"( +(\d+))");
    };
    const Words parts{part("MAJOR"), part("MINOR"), part("PATCH")};
    return parts[0].empty() ? "" : join(parts, ".");
}

/// Its headers do not state it.
std::string googletest_number(const fs::path& header) {
    const fs::path prefix = header.parent_path().parent_path().parent_path();
    const std::vector<fs::path> files =
        paths_matching(glob_escape(prefix.native()) + "/{lib,lib64,lib/*}/pkgconfig/gtest.pc");
    return files.empty() ? ""
                         : first_match(try_read_file(files[0]).value_or(""), R"(Version: (\S+))");
}

std::string catch2_number(const fs::path& header) {
    return header.filename() == "catch_test_macros.hpp"
               ? number_in_macros(header.parent_path() / "catch_version_macros.hpp",
                                  "CATCH_VERSION_")
               : number_in_macros(header, "CATCH_VERSION_");
}

std::string doctest_number(const fs::path& header) {
    return number_in_macros(header, "DOCTEST_VERSION_");
}

std::string lines_including(const std::string& headers) {
    return "#include <" + join(split_words(headers), ">\n#include <") + ">\n";
}

std::unique_ptr<Builder> make_googletest_builder(const Part::Context& context) {
    static const CppFramework framework{
        .title = "GoogleTest",
        .adapter = "googletest.cpp",
        .editions = {{"gmock/gmock.h", {"-lgmock", "-lgtest"}, "apt install libgmock-dev"},
                     {"gtest/gtest.h", {"-lgtest"}, "apt install libgtest-dev libgmock-dev"}},
        .own_names = {"gtest", "gmock", "googletest", "googlemock"},
        .number = googletest_number};
    return make_cpp_test_builder(context, framework);
}

std::unique_ptr<Builder> make_catch2_builder(const Part::Context& context) {
    static const CppFramework framework{
        .title = "Catch2",
        .adapter = "catch2.cpp",
        .editions = {{"catch_amalgamated.hpp",
                      {},
                      "add catch_amalgamated.hpp and catch_amalgamated.cpp to the tests' files"},
                     {"catch2/catch_test_macros.hpp",
                      {"-lCatch2"},
                      "apt install libcatch2-dev, or name version 3 in the suite's libraries"},
                     {"catch2/catch.hpp",
                      {},
                      "apt install catch2, or add catch.hpp of version 2 to the tests' files"}},
        .own_names = {"catch", "catch2", "catch_amalgamated"},
        .number = catch2_number,
        .settings_prefix = "CATCH_CONFIG_",
        .implementing_macros = "CATCH_CONFIG_MAIN",
        .implied = "#define CATCH_CONFIG_ALL_PARTS\n" +
                   lines_including("algorithm cassert cctype cfloat chrono cmath cstdio cstdlib "
                                   "cstring ctime fstream iomanip iostream iterator limits map "
                                   "memory random regex set sstream stdexcept unistd.h"),
        .runner_macro = "CATCH_CONFIG_RUNNER",
        .flags = {"-DCATCH_CONFIG_NO_POSIX_SIGNALS="}};
    return make_cpp_test_builder(context, framework);
}

std::unique_ptr<Builder> make_doctest_builder(const Part::Context& context) {
    static const CppFramework framework{
        .title = "doctest",
        .adapter = "doctest.cpp",
        .editions = {{"doctest/doctest.h",
                      {},
                      "apt install doctest-dev, or add doctest.h to the tests' files"}},
        .own_names = {"doctest"},
        .number = doctest_number,
        .settings_prefix = "DOCTEST_CONFIG_",
        .implementing_macros = "DOCTEST_CONFIG_IMPLEMENT(?:_WITH_MAIN)?",
        .implied = lines_including(
            "algorithm atomic cctype cfloat climits cmath cstdint cstdio cstdlib cstring ctime "
            "fstream iomanip iostream limits map mutex set sstream stdexcept string "
            "unordered_set utility vector unistd.h"),
        .flags = {"-DDOCTEST_CONFIG_NO_POSIX_SIGNALS="}};
    return make_cpp_test_builder(context, framework);
}

std::unique_ptr<Runtime> make_native_runtime(const Part::Context& context) {
    return kind_named<RuntimeKind>("native").make(context);
}

const Registered<FrameworkKind> googletest_framework(
    {"googletest", {"cpp", "c"}, make_googletest_builder, make_native_runtime});
const Registered<FrameworkKind> catch2_framework(
    {"catch2", {"cpp", "c"}, make_catch2_builder, make_native_runtime});
const Registered<FrameworkKind> doctest_framework(
    {"doctest", {"cpp", "c"}, make_doctest_builder, make_native_runtime});

}  // namespace

bool CppFramework::owns(const fs::path& file) const {
    const auto is_own = [&](const fs::path& name) {
        return std::ranges::count(own_names, in_lowercase(name)) > 0;
    };
    // A student's catch.cpp may be about anything.
    const bool is_header = lowercase_extension(file).starts_with(".h");
    return std::ranges::any_of(file.parent_path(), is_own) ||
           (is_own(file.stem()) && (is_header || contains(file.stem().native(), "_")));
}

}  // namespace grader
