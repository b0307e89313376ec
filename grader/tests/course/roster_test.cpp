// From a roster and a download to the gradebook.
#include "course/gradebook.hpp"
#include "tests/course/classes.hpp"

namespace grader::tests::courses {
namespace {

constexpr const char* clean_roster =
    "name,email\nJosé Núñez,j@example.com\nBo Lee,b@example.com\nCy Park,c@example.com\n";

constexpr const char* canvas_roster =
    R"(Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),sum (8),Current Score
    Points Possible,,,,,5.00,10.00,(read only)
"Kim, Ada",101,s1,ada,A,4.00,,80
"Smith, Jo",104,s4,jo1,A,,,
"Smith, Jo",105,s5,jo2,A,,,
"Lee, Bo",102,s2,bo,A,,,
"Park, Cy",103,s3,cy,A,,EX,
)";

struct Graded {
    std::vector<CsvRow> rows;
    std::string warnings;

    /// Its cells from the header down, with spaces between them.
    std::string column(size_t index) const {
        CsvRow cells;
        for (const CsvRow& row : rows) cells.push_back(row.at(index));
        return join(cells, " ");
    }
};

/// Right work gets 2 points of 2, and wrong work 1.
Graded graded(const std::string& text, const NamedTexts& files = {{"José Núñez/main.py", "right"},
                                                                  {"Bo Lee/main.py", "wrong"}}) {
    Scratch scratch;
    const Roster roster = read_roster(saved("roster.csv", text));
    const ReadClass read(saved_all("class", files), {}, {.roster = &roster});
    std::vector<Mark> marks;
    for (const Submission& one : read.submissions()) {
        const std::string work = ReadClass::work_in(one);
        marks.push_back({{one.name, one.student_id},
                         work == "right"   ? 2
                         : work == "wrong" ? 1
                                           : 0,
                         work == "missing"});
    }
    return {parse_csv(Gradebook(roster, "sum").to_csv(marks, 2), ','), scratch.take_warnings()};
}

TEST_CASE("a roster is read as spreadsheets save it") {
    const std::string clean = clean_roster;
    for (const std::string& roster : std::vector<std::string>{
             clean, replace_all(clean, ",", ";"),
             encoded_as("UTF-16", replace_all(clean, ",", "\t")), "\ufeff" + clean,
             replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", "\r"),
             "sep=;\n" + replace_all(clean, ",", ";"), "Class of 2026,\n,\n" + clean + ",\n\n",
             "NAME,EMAIL\nJOSÉ NÚÑEZ,J@EXAMPLE.COM\nBO LEE,B@EXAMPLE.COM\nCY PARK,C@EXAMPLE.COM\n",
             replace_all(clean, ",", " , "), replace_all(clean, "é", "e\u0301"),
             replace_all(clean, "José Núñez", "Jose Nunez"),
             replace_all(clean, "Bo Lee", "\"Lee, Bo\""),
             "First name,Last name\nJosé,Núñez\nBo,Lee\nCy,Park", "```csv\n" + clean + "```\n",
             "| name |\n|:---|\n| José Núñez |\n| Bo Lee |\n| Cy Park |\n",
             "name,role\nJosé Núñez,Student,\nBo Lee,Student,\nCy Park,Student,\n"}) {
        CAPTURE(roster);
        const Graded result = graded(roster);
        CHECK(result.column(result.rows.at(0).size() - 1) == "sum 2 1 0");
        check_lacks(result.warnings, "not on the roster");
    }
}

TEST_CASE("a roster that cannot be read says why") {
    const auto check = [](const std::string& roster, const char* cause) {
        const Scratch scratch;
        check_holds(refusal_of([&] { read_roster(saved("roster.csv", roster)); }), cause);
    };
    check(encoded_as("CP1252", clean_roster), "CSV UTF-8");
    check("PK\3\4", "workbook");
    check("a,b\n1,2\n", "column \"name\"");
    check("name\n", "no student");
    check("name,id\n\"Kim,1\nLee,2\n", "never closed");
    check("name,id\nKim, Ada,1\n", "more cells");
}

TEST_CASE("Canvas's ids tell namesakes apart, and its identifying columns go back") {
    Graded result = graded(canvas_roster, {{"kimada_101_1_a.py", "right"},
                                           {"smithjo_104_2_a.py", "wrong"},
                                           {"smithjo_105_3_a.py", "right"}});
    CHECK(result.column(5) == "sum (8) 10.00 10 5 10 0 EX");
    std::vector<CsvRow> identities = parse_csv(canvas_roster, ',');
    for (CsvRow& row : identities) row.resize(5);
    for (CsvRow& row : result.rows) row.pop_back();
    CHECK(result.rows == identities);
}

TEST_CASE("scores are scaled to points in any notation") {
    for (const char* points : {R"("1,000.00")", R"("1.000,00")", R"("1000,0")"}) {
        const Graded result =
            graded(replace_all(canvas_roster, "10.00", points), {{"kimada_101_1_a.py", "wrong"}});
        CHECK(result.rows.at(2).back() == "500");
    }
}

TEST_CASE("Moodle's worksheet tells namesakes apart") {
    const Graded result = graded(
        "Identifier,Full name,Status,Grade,Maximum Grade\n"
        "Participant 13,Jo Smith,,,100.00\nParticipant 14,Jo Smith,,,100.00\n",
        {{"Jo Smith_13_assignsubmission_file_/a.py", "wrong"},
         {"Jo Smith_14_assignsubmission_file_/a.py", "right"}});
    CHECK(result.column(3) == "Grade 50 100");
}

TEST_CASE("namesakes that a roster cannot tell apart get no guess") {
    const Graded result = graded(
        "First name,Last name,Email address,Assignment: sum (Real)\n"
        "Jo,Smith,a@example.com,-\nJo,Smith,b@example.com,-\n",
        {{"Jo Smith_13_assignsubmission_file_/a.py", "wrong"}});
    CHECK(result.column(3) == "Assignment: sum (Real) - -");
    check_holds(result.warnings, "namesake");
}

TEST_CASE("a name in another encoding is not taken for a stranger") {
    const Scratch scratch;
    const Roster roster = read_roster(saved("roster.csv", clean_roster));
    const std::string download = zipped({{"JosX/main.py", "right"}, {"Bo Lee/main.py", "right"}});
    saved("class.zip", replace_all(download, "JosX", "Jos\xe9"));
    check_holds(refusal_of([&] { ReadClass("class.zip", {}, {.roster = &roster}).work(); }),
                "Jos\\xe9 is not UTF-8");
}

TEST_CASE("a name stays text") {
    CHECK(join(graded("name\n=1+1\nBo Lee\n").rows.at(1), " ") == "'=1+1 0");
}

}  // namespace
}  // namespace grader::tests::courses
