// Each key of an ICPC package is obeyed, refused by name, or warned of.
#include <doctest/doctest.h>

#include "tests/support/suites.hpp"
#include "text/strings.hpp"

namespace grader::tests::package_settings {
namespace {

/// In `settings`, NEW and SCORING stand for the lines that say so.
fs::path package(const std::string& settings,
                 std::initializer_list<const char*> cases = {"sample/1", "secret/1", "secret/2"}) {
    saved("p/problem.yaml",
          replace_all(replace_all(settings, "NEW", "problem_format_version: 2025-09"), "SCORING",
                      "limits: {time_limit: 5}\ntype: scoring"));
    for (const char* name : cases) {
        for (const char* extension : {".in", ".ans"})
            saved(std::string("p/data/") + name + extension, "1\n");
    }
    return "p";
}

struct Finding {
    const char* words;
    const char* settings;
    /// A further file, below data/.
    const char* file = nullptr;
    const char* text = "";

    fs::path written() const {
        if (file != nullptr) saved(fs::path("p/data") / file, text);
        return package(settings);
    }
};

TEST_CASE("a package's setting that would change a verdict, and cannot be obeyed, is refused") {
    constexpr Finding rows[] = {
        {"both pass-fail and scoring", "type: [pass-fail, scoring]"},
        {"always_accept is not supported", "", "testdata.yaml", "grader_flags: always_accept"},
        {"accept_if_any_accepted is not supported", "NEW", "testdata.yaml",
         "grader_flags: accept_if_any_accepted"},
        {"ignore_sample is allowed only", "", "secret/testdata.yaml",
         "grader_flags: ignore_sample"},
        {"static_validation_score: ", "NEW", "secret/test_group.yaml",
         "static_validation_score: 5"},
        {"max_score: belongs in data/secret", "NEW\nSCORING", "test_group.yaml", "max_score: 5"},
        {"grading.range: must be two numbers", "SCORING\ngrading: {range: 0 many}"},
        {"time_limit: is given both here and under limits",
         "limits: {time_limit: 5}\ntime_limit: 1"},
        {"calls for an output validator", "validation:\nmulti-pass: true"},
        {"interactive: is no key here", "validation: default\ninteractive: true"},
        {"testdata.yml: it would not be read", "", "secret/testdata.yml"},
        {"1.yml: it would not be read", "", "sample/1.yml"}};
    for (const Finding& row : rows) {
        const Scratch scratch;
        check_holds(refusal_at(row.written()), row.words);
    }
    const Scratch scratch;
    saved_all("p/data/secret", {{"testdata.yaml", ""}, {"test_group.yaml", ""}});
    check_holds(refusal_at(package("")), "testdata.yaml: it would not be");
}

TEST_CASE("a package's setting that counts for nothing gets one warning") {
    constexpr Finding rows[] = {{"colour: ignored", "colour: red"},
                                {"limits.stack: ignored", "limits: {stack: 8}"},
                                {"1.yaml: max_score: ignored", "", "secret/1.yaml", "max_score: 5"},
                                {"accept_score: ignored, since problem.yaml does not say", "",
                                 "secret/testdata.yaml", "accept_score: 5"},
                                {"max_score: ignored, since problem.yaml does not say", "NEW",
                                 "secret/test_group.yaml", "max_score: 5"},
                                {"grading.accept_score: ignored", "grading: {accept_score: 5}"},
                                {"both groups and cases in no group", "NEW\nSCORING",
                                 "secret/g/test_group.yaml", "max_score: 5"}};
    for (const Finding& row : rows) {
        Scratch scratch;
        CHECK(refusal_at(row.written()) == not_refused);
        const std::string said = scratch.take_warnings();
        check_holds(said, row.words);
        CHECK_MESSAGE(occurrences(said, "warning") == 1, said);
    }
}

TEST_CASE("a syntax error in YAML shows its place") {
    const Scratch scratch;
    const auto check = [](const std::string& text, const char* shown) {
        const std::string said = refusal_at(package(text)) + "\n";
        check_holds(said, shown);
        CHECK(said.size() < 380);
    };
    check("type: scoring\nname: É: b\n",
          "problem.yaml:2:9: a colon cannot stand here; check the indentation, or put the text in "
          "quotes\n"
          "  | name: É: b\n"
          "  |        ^\n");
    check("limits: {memory: 5\r\n",
          "problem.yaml:1:19: a { is not closed, or a comma is missing\n"
          "  | limits: {memory: 5\n"
          "  |                   ^\n");
    check("a: " + repeated("[", 9000), "nested too deeply\n  | a: [[[");
}

TEST_CASE("the nearest full_feedback decides") {
    const Scratch scratch;
    saved_all("p/data", {{"sample/2.yaml", "full_feedback: false"},
                         {"secret/test_group.yaml", "full_feedback: true"},
                         {"secret/1.yaml", "full_feedback: false"},
                         {"secret/g/test_group.yaml", "full_feedback: false"}});
    package("NEW\nlimits: {time_limit: 5}",
            {"sample/1", "sample/2", "secret/1", "secret/2", "secret/g/1"});
    CHECK(cases_in(suite_at("p")) ==
          "sample/1 in sample; sample/2 in sample (hidden); secret/1 in secret (hidden); "
          "secret/2 in secret; secret/g/1 in secret/g (hidden)");
}

}  // namespace
}  // namespace grader::tests::package_settings
