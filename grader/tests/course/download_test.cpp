#include "tests/course/classes.hpp"

namespace grader::tests::courses {
namespace {

using namespace std::string_literals;

NamedTexts canvas_download() {
    return {{"kimada_101_5001_main.py", "right"},
            {"leebo_LATE_102_5002_main-1.py", "import tools"},
            {"leebo_LATE_102_5003_tools.py", "right"},
            {"parkcy_103_5004_work.zip",
             zipped({{"work/main.py", "right"}, {"__MACOSX/work/._main.py", "\0"s}})},
            {"smithjo_104_5005_main.py", "right"},
            {"smithjo_105_5006_main.py", "wrong"},
            {"wued_106_5007_essay.pdf", "%PDF\0"s}};
}

NamedTexts moodle_download() {
    return {{"Ada Kim_11_assignsubmission_file_/main.py", "right"},
            {"José Núñez_12_assignsubmission_file/work.zip", zipped({{"main.py", "right"}})},
            {"Jo Smith_13_assignsubmission_file_/main.py", "right"},
            {"Jo Smith_14_assignsubmission_file_/main.py", "wrong"},
            {"Bo Lee_15_assignsubmission_file_main.py", "right"}};
}

NamedTexts below(const std::string& folder, NamedTexts files) {
    for (NamedText& file : files) file.name.insert(0, folder + "/");
    return files;
}

/// Saves them in each of the ways that a teacher may have them.
std::vector<fs::path> every_packing_of(const NamedTexts& files) {
    return {saved_all("class", files), saved("class.ZIP", zipped(files)),
            saved("wrapped.zip", zipped(below("week 1", files))),
            saved("class.tar.gz", tarred(files))};
}

TEST_CASE("a Canvas download loses nobody") {
    Scratch scratch;
    for (const fs::path& source : every_packing_of(canvas_download())) {
        CAPTURE(source);
        const ReadClass read(source);
        CHECK(read.work() ==
              "kimada: right; leebo: import tools; parkcy: right; "
              "smithjo (104): right; smithjo (105): wrong; wued: missing");
        CHECK(read.beside("leebo", "tools.py") == "right");
        check_holds(scratch.take_warnings(), "essay.pdf");
    }
}

TEST_CASE("a Moodle download loses nobody") {
    const Scratch scratch;
    for (const fs::path& source : every_packing_of(moodle_download())) {
        CAPTURE(source);
        CHECK(ReadClass(source, {}, {DownloadLayout::moodle}).work() ==
              "Ada Kim: right; Bo Lee: right; Jo Smith (13): right; Jo Smith (14): wrong; "
              "José Núñez: right");
    }
}

TEST_CASE("every file is judged or named") {
    Scratch scratch;
    for (const fs::path& source : every_packing_of({{"kim/main.py", "import tools"},
                                                    {"kim/tools.py", "right"},
                                                    {"kim/draft.py", "wrong"},
                                                    {"kim/report.pdf", "\0"s},
                                                    {"lee.zip", zipped({{"a.py", "right"}})},
                                                    {"stray.py", "right"},
                                                    {"max/work.rar", "Rar!\0"s}})) {
        CAPTURE(source);
        const ReadClass read(source);
        CHECK(read.work() == "kim: import tools; lee: right; max: CE");
        CHECK(read.beside("kim", "tools.py") == "right");
        check_holds(read.fault_of("max"), "work.rar");
        const std::string said = scratch.take_warnings();
        for (const char* name : {"draft.py", "report.pdf", "stray.py"}) check_holds(said, name);
        check_lacks(said, "tools.py");
    }
}

TEST_CASE("a plain folder that looks like a download names the option") {
    Scratch scratch;
    warn_if_other_layout(saved_all("canvas", canvas_download()), {});
    check_holds(scratch.take_warnings(), "--students=canvas");
    warn_if_other_layout(saved_all("moodle", moodle_download()), {});
    check_holds(scratch.take_warnings(), "--students=moodle");
}

TEST_CASE("a bad archive costs only its student") {
    const Scratch scratch;
    std::string nested = zipped({{"main.py", "right"}});
    for (int depth = 1; depth < 5; ++depth) nested = zipped({{"a.zip", nested}});
    NamedTexts many;
    for (int number = 0; number <= 10'000; ++number)
        many.push_back({std::to_string(number) + ".txt"});
    const fs::path outside = fs::absolute("escaped.py");
    saved("elsewhere", "right");
    const ReadClass read(
        saved("class.zip",
              zipped({{"kim/main.py", "right"},
                      {"climbs/work.zip",
                       zipped({{repeated("../", 12) + outside.relative_path().string(), "right"}})},
                      {"cut/work.zip", zipped({{"main.py", repeated("right", 50)}}).substr(0, 60)},
                      {"deep/work.zip", nested},
                      {"large/work.zip",
                       zipped({{"main.py", "right"}, {"zeros", std::string(65 * mebibyte, '\0')}})},
                      {"link/work.zip", zipped({}, {"main.py"})},
                      {"many/work.zip", zipped(many)},
                      {"text/work.zip", "not a zip"}})));
    CHECK(read.work() ==
          "climbs: CE; cut: CE; deep: CE; kim: right; large: CE; link: CE; many: CE; text: CE");
    check_holds(read.fault_of("large"), "64 MiB");
    check_holds(replace_all(read.fault_of("many"), ",", ""), "10000");
    check_holds(read.fault_of("deep"), "only 3 deep");
    CHECK_FALSE(fs::exists(outside));
}

TEST_CASE("a name that is wrongly marked as UTF-8 stops the reading") {
    const Scratch scratch;
    const std::string download = zipped({{"kim/main.py", "right"}, {"Zoë/main.py", "right"}});
    saved("class.zip", replace_all(download, "Zoë", "Zo\xeb_"));
    check_holds(refusal_of([] { ReadClass("class.zip").work(); }),
                "entry 2, after kim/main.py, cannot be read");
}

TEST_CASE("a file that the whole class hands in gets one short line") {
    Scratch scratch;
    for (int number = 10; number < 23; ++number)
        saved("class/s" + std::to_string(number) + "/notes.md", "");
    const ReadClass read("class");
    const std::string said = scratch.take_warnings();
    check_holds(said, "not judged: notes.md, from s10, s11, ");
    check_holds(said, "s19, and 3 more\n");
}

TEST_CASE("a file that a solution opens counts as judged") {
    Scratch scratch;
    const ReadClass read(saved_all(
        "class", {{"kim/words.txt"}, {"kim/notes.txt"}, {"kim/main.py", "open('words.txt')"}}));
    const std::string said = scratch.take_warnings();
    check_holds(said, "notes.txt");
    check_lacks(said, "words.txt");
}

TEST_CASE("a bad entry fails only a student whose solution it could be") {
    Scratch scratch;
    const struct {
        std::string name;
        NamedTexts files;
        std::vector<std::string> links;
    } students[] = {{"venv",
                     {{"main.py", "right"}, {"venv/pyvenv.cfg"}},
                     {"venv/bin/python", "venv/lib/site.py"}},
                    {"data", {{"main.py", "right"}}, {"data.csv", ".cache/old.py"}},
                    {"source", {{"tools.py", "right"}}, {"main.py"}},
                    {"nothing", {}, {"src"}}};
    NamedTexts own_archives;
    NamedTexts files;
    std::vector<std::string> links;
    for (const auto& student : students) {
        own_archives.push_back({student.name + ".zip", zipped(student.files, student.links)});
        for (const NamedText& file : below(student.name, student.files)) files.push_back(file);
        for (const std::string& link : student.links) links.push_back(student.name + "/" + link);
    }
    for (const std::string& download : {zipped(own_archives), zipped(files, links)}) {
        CHECK(ReadClass(saved("class.zip", download)).work() ==
              "data: right; nothing: CE; source: CE; venv: right");
        const std::string said = scratch.take_warnings();
        for (const auto& student : students) {
            for (const std::string& link : student.links)
                check_holds(said, link + ": it is a link");
        }
    }
}

TEST_CASE("a lost Canvas file counts only if it could be the solution") {
    const Scratch scratch;
    saved("class.zip", zipped({{"kim_1_1_main.py", "right"}, {"lee_2_2_tools.py", "right"}},
                              {"kim_1_3_report.pdf", "lee_2_4_main-1.py", "max_3_5_work.zip"}));
    CHECK(ReadClass("class.zip").work() == "kim: right; lee: CE; max: CE");
}

TEST_CASE("one student's archive names what it lost") {
    Scratch scratch;
    CHECK(ReadClass(saved("kim.zip", zipped({{"main.py", "right"}}, {"data.csv"}))).work() ==
          "kim: right");
    check_holds(scratch.take_warnings(), "data.csv: it is a link");
}

TEST_CASE("a numbered Canvas file keeps the name that the code opens") {
    for (const char* code :
         {"exec(open('data-1.txt').read())", R"(exec(open("./data-1.txt").read()))"}) {
        const Scratch scratch;
        const ReadClass read(
            saved_all("class", {{"kim_1_1_main.py", code}, {"kim_1_2_data-1.txt", "right"}}));
        CHECK(read.work() == "kim: "s + code);
        CHECK(read.beside("kim", "data-1.txt") == "right");
    }
}

}  // namespace
}  // namespace grader::tests::courses
