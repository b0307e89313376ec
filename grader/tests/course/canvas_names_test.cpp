#include "course/canvas_names.hpp"

#include <doctest/doctest.h>

#include "os/error.hpp"

namespace grader {
namespace {

using FileNames = std::vector<std::string>;

std::string described(const Ownership& own) {
    return own.student + "/" + own.id + "/" + own.file_name;
}

std::string owner_of(const FileNames& download, const Roster* roster = nullptr) {
    return described(canvas_owners(download, roster).at(download[0]));
}

FileNames restored(const FileNames& files, const std::string& wanted = "") {
    return own_file_names(files, [&](const std::string& name) { return name == wanted; });
}

TEST_CASE("every form of name in a Canvas download has one reading") {
    for (const auto& [name, reading] : std::map<std::string, std::string>{
             {"kimada_101_5001_main.py", "kimada/101/main.py"},
             {"kimada_LATE_101_5001_a_2_3_b.py", "kimada/101/a_2_3_b.py"},
             {"kimada_101_5001_01_sum.py", "kimada/101/01_sum.py"},
             {"kimada_LATE_101_5001_1_sum.py", "kimada/101/1_sum.py"},
             {"kimada_101_5001_question_1_2_a.py", "kimada/101/question_1_2_a.py"},
             {"kimada_101_text.html", "kimada/101/text.html"},
             {"team_1_LATE_101_5001_main.py", "team_1/101/main.py"},
             {"7_101_5001_main.py", "7/101/main.py"},
             {"_101_5001_main.py", "101/101/main.py"},
             {"anon_qT4bZ_5001_main.py", "anon_qT4bZ//main.py"},
             {"anon_12345_5001_2_main.py", "anon_12345//2_main.py"},
             {"LATE_anon_x7RwP_link.html", "anon_x7RwP//link.html"}}) {
        const std::string& file = name;
        CAPTURE(file);
        const std::vector<Ownership> readings = canvas_readings(file);
        REQUIRE(readings.size() == 1);
        CHECK(described(readings[0]) == reading);
        CHECK(readings[0].is_late == (file.find("LATE_") != std::string::npos));
    }
    CHECK(canvas_readings("main.py").empty());
}

TEST_CASE("the roster tells which number is the student's") {
    Roster roster{.kind = Roster::Kind::canvas};
    roster.students = {{0, "pupil_2024", "101"}, {1, "Kim, Ada", "102"}, {2, "Lee, Bo", "2024"}};
    CHECK(owner_of({"pupil_2024_101_5001_main.py"}, &roster) == "pupil_2024/101/main.py");
    CHECK(owner_of({"kimada_102_101_7_main.py"}, &roster) == "kimada/102/7_main.py");
    CHECK(owner_of({"team_555_102_5001_main.py"}, &roster) == "team_555/102/main.py");
    CHECK(owner_of({"pupil_2024101_question_9_5001_a.py"}, &roster) == "pupil_2024/101/a.py");
    CHECK_THROWS_WITH_AS(owner_of({"team_2024_102_5001_main.py"}, &roster),
                         doctest::Contains("2024 or 102"), InputError);
}

TEST_CASE("without a roster, a student's other files tell") {
    CHECK(owner_of({"kim_7_5001_2_b.py", "kim_7_5002_a.py"}) == "kim/7/2_b.py");
    CHECK(owner_of({"team_1_101_5001_main.py"}) == "team_1/101/main.py");
    CHECK(owner_of({"kim_101_5001_20231234_hw.py"}) == "kim/101/20231234_hw.py");
    CHECK(owner_of({"kim_ada101_question_9_5001_a.py"}) == "kim_ada/101/a.py");
}

TEST_CASE("only Canvas's own suffix comes off a file's name") {
    const std::string uuid = "-3c9e51b7-62ad-4f08-9b1e-7d40a5c2e6f3";
    CHECK(restored({"main-7.py", "a" + uuid + ".py", "Makefile-1", "lab-01.py"}) ==
          FileNames{"main.py", "a.py", "Makefile", "lab-01.py"});
    CHECK(restored({"work-1.tar.gz", "old.tar-1.gz", "calc" + uuid + ".d.ts"}) ==
          FileNames{"work.tar.gz", "old.tar.gz", "calc.d.ts"});
    CHECK(restored({"part-2.py", "part-1.py"}) == FileNames{"part-2.py", "part-1.py"});
    CHECK(restored({"part-2-1.py", "part-1.py"}) == FileNames{"part-2.py", "part-1.py"});
    CHECK(restored({"part-2" + uuid + ".py", "part-1-3.py"}) ==
          FileNames{"part-2.py", "part-1.py"});
    CHECK(restored({"main-1.py", "main.py"}, "main.py") == FileNames{"main-1.py", "main.py"});
    CHECK(restored({"main-2.py", "main-1.py"}, "main.py") == FileNames{"main.py", "main-1.py"});
    CHECK(restored({"lab-1.py"}, "lab-1.py") == FileNames{"lab-1.py"});
}

}  // namespace
}  // namespace grader
