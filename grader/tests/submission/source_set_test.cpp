#include <doctest/doctest.h>

#include "submission/programs.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

const FileTypes some_types{
    {{"c", {".c"}, {".h"}, {"main("}, true},
     {"cpp", {".cpp", ".cc"}, {".h", ".c"}, {"main("}, true},
     {.language = "python", .extensions = {".py"}, .declares_encoding = true},
     {.language = "sql", .extensions = {".sql"}, .is_supported = false}}};

/// "LANGUAGE ENTRY", or why there is none.
std::string start_of_folder(const Files& files, const ProjectRules& rules = {}) {
    const Submission found =
        submission_from_program("a", {.files = files, .is_folder = true}, "", some_types, rules)
            .value();
    return found.settled ? found.settled->message
                         : found.language + " " + found.files.value().entry;
}

TEST_CASE("a compiler gets ever more of the sources, and never a header") {
    SourceSet sources{.entry = "src/main.cpp"};
    for (const char* path :
         {"lib/a.c", "src/main.cpp", "src/deep/b.cc", "src/z.cpp", "src/z.h", "src/z.txt"})
        sources.files[path] = "";
    sources.decode(*some_types.find("cpp"));
    std::vector<std::string> lists;
    for (const auto& list : sources.widenings()) lists.push_back(join(list, " "));
    CHECK(join(lists, ";") == ";src/z.cpp;src/deep/b.cc src/z.cpp;lib/a.c src/deep/b.cc src/z.cpp");
    CHECK(join(sources.other_sources(), " ") == "src/z.cpp src/deep/b.cc lib/a.c");
    CHECK(sources.companions().size() == 4);
}

TEST_CASE("only source text is recoded, and not where it names its own encoding") {
    const std::string declared = "# coding: latin-1\n'\xE9'";
    SourceSet sources{.files = {{"a.py", declared}, {"b.py", "'\xE9'"}, {"c.txt", "\xE9"}},
                      .entry = "a.py"};
    sources.decode(*some_types.find("python"), "latin-1");
    CHECK(sources.files == Files{{"a.py", declared}, {"b.py", "'é'"}, {"c.txt", "\xE9"}});
    CHECK(sources.text() == "# coding: latin-1\n'é'");
}

TEST_CASE("a package's folder finds its language as a student's does") {
    CHECK(start_of_folder({{"main.py", ""}, {"gen.cpp", "int main() {}"}}) == "python main.py");
    CHECK(start_of_folder({{"a.cpp", "int main() {}"}, {"b.c", ""}}) == "cpp a.cpp");
    CHECK(start_of_folder({{"a.cpp", "int main() {}"}, {"main.c", ""}}) == "cpp a.cpp");
    CHECK(start_of_folder({{"a.cpp", ""}, {"main.c", "int main() {}"}}) == "cpp a.cpp");
    const SourceSet stated{{}, {{"go.py", ""}, {"main.c", ""}}, "go.py", true};
    CHECK(submission_from_program("a", stated, "", some_types).value().language == "python");
    CHECK(start_of_folder({{"a.py", "#!/usr/bin/python2\n"}}) == "python2 a.py");
    CHECK(contains(start_of_folder({{"a.sql", ""}, {"b.py", ""}}), "several languages"));
    CHECK(contains(start_of_folder({{"a.py", ""}, {"b.py", ""}}), "the one to start"));
    CHECK(start_of_folder({{"a.py", ""}, {"b.py", ""}}, {{{"main.py", ""}}}) == "python a.py");
}

}  // namespace
}  // namespace grader
