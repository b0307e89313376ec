#include "formats/polygon/description.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "formats/data_files.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "text/display.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

std::vector<std::string> cpp_flags(const std::string& type) {
    std::string year = type == "cpp.ms2017"                    ? "17"
                       : type == "cpp.g++" || type == "cpp.ms" ? "11"
                                                               : "20";
    RE2::PartialMatch(type, R"(\+\+(\d\d)\b)", &year);
    // C++20 is the usual standard, and only that has precompiled headers.
    if (year == "20") return {};
    return {"-std=gnu++" + year};
}

std::optional<Expectation> expectation_of_tag(const std::string& tag) {
    static const VerdictSet any = Expectation().permitted;
    static const std::map<std::string, std::pair<VerdictSet, VerdictSet>> permitted_and_required{
        {"main", {{"AC"}, any}},
        {"accepted", {{"AC"}, any}},
        {"wrong-answer", {{"AC", "WA"}, {"WA"}}},
        {"presentation-error", {{"AC", "WA"}, {"WA"}}},
        {"time-limit-exceeded", {{"AC", "TLE"}, {"TLE"}}},
        {"memory-limit-exceeded", {{"AC", "RTE"}, {"RTE"}}},
        {"runtime-error", {{"AC", "RTE"}, {"RTE"}}},
        {"time-limit-exceeded-or-accepted", {{"AC", "TLE"}, any}},
        {"time-limit-exceeded-or-memory-limit-exceeded", {{"AC", "TLE", "RTE"}, {"TLE", "RTE"}}},
        {"rejected", {any, {"WA", "TLE", "RTE"}}}};
    const auto found = permitted_and_required.find(tag);
    if (found == permitted_and_required.end()) return std::nullopt;
    return Expectation{.permitted = found->second.first, .required = found->second.second};
}

/// The tests of the validator or of the checker, each with the verdict that it must give.
void add_own_tests(const PolygonDescription& description, pugi::xml_node owner,
                   const std::string& label, const Origin& origin, DataChecks& checks) {
    const pugi::xml_node set = owner.child("testset");
    size_t number = 0;
    for (const pugi::xml_node test : set.child("tests").children("test")) {
        ++number;
        const auto file = [&](const char* pattern) {
            const fs::path path = description.numbered_file(set, pattern, number);
            require_usable(path, origin.link_root);
            return with_plain_line_ends(path, checks.storage);
        };
        const std::string verdict = test.attribute("verdict").value();
        DataCheck check{
            verdict == "invalid" ? DataCheck::Kind::invalid_input : DataCheck::Kind::judged,
            {fmt::format("{}/{}", label, number), ProgramCase{file("input-path-pattern")}}};
        if (!set.child("output-path-pattern").empty()) {
            if (verdict == "crashed") continue;
            check.kind =
                verdict == "ok" ? DataCheck::Kind::valid_output : DataCheck::Kind::invalid_output;
            check.output = file("output-path-pattern");
            check.test.program().answer = file("answer-path-pattern");
            check.validates_input = false;
        }
        for (const char* name : {"testset", "group"}) {
            if (*test.attribute(name).value() != '\0')
                append(check.input_arguments.common,
                       {std::string("--") + name, test.attribute(name).value()});
        }
        checks.checks.push_back(std::move(check));
    }
}

}  // namespace

SourceType polygon_source_type(const std::string& type) {
    if (type.starts_with("cpp.")) return {"cpp", cpp_flags(type)};
    if (type.starts_with("c.")) return {"c"};
    if (type == "pas.dpr") return {"pascal", {"-Mdelphi"}};
    if (type.starts_with("python.pypy3")) return {"pypy"};
    // These share an extension with a language that would fail their right programs.
    if (type == "python.2" || type.starts_with("python.pypy2")) return {"python2"};
    if (type == "pas.pascalabc") return {"pascalabc"};
    if (type == "v8.3") return {"d8"};
    return {};
}

PolygonDescription::PolygonDescription(const Origin& origin) : origin_(origin) {
    const fs::path file = path_of("problem.xml");
    require_usable(file, origin.link_root);
    const std::string text = read_input_file(file, 8 * mebibyte);
    const pugi::xml_parse_result parsed = document_.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!parsed) {
        const auto before = std::string_view(text).substr(0, static_cast<size_t>(parsed.offset));
        refuse(
            fmt::format("line {}: {}", 1 + std::ranges::count(before, '\n'), parsed.description()));
    }
    if (test_set().empty())
        refuse("it has no <judging> with a <testset>, so it is no Polygon package");
}

pugi::xml_node PolygonDescription::test_set() const {
    const pugi::xml_node judging = problem().child("judging");
    const pugi::xml_node named = judging.find_child_by_attribute("testset", "name", "tests");
    return named.empty() ? judging.child("testset") : named;
}

void PolygonDescription::refuse(const std::string& why) const {
    throw InputError(printable((origin_.folder.value() / "problem.xml").string() + ": " + why));
}

fs::path PolygonDescription::path_of(const std::string& written) const {
    const std::string name = fs::path(replace_all(written, "\\", "/")).lexically_normal();
    if (!is_inner_path(name))
        refuse("\"" + shortened(written) + "\" is no path inside the package");
    fs::path path = origin_.folder.value() / name;
    std::error_code absent;
    if (!is_within(fs::weakly_canonical(fs::absolute(path), absent),
                   fs::canonical(origin_.link_root.value())))
        refuse(name + " is a link that leads out of the package");
    return path;
}

fs::path PolygonDescription::numbered_file(pugi::xml_node set, const char* pattern,
                                           size_t number) const {
    std::string before;
    std::string digits;
    std::string after;
    if (!RE2::FullMatch(set.child_value(pattern), R"(([^%]*)%(?:0(\d))?d([^%]*))", &before, &digits,
                        &after))
        refuse(fmt::format("<{}> must be a path with a number in it, such as tests/%02d", pattern));
    return path_of(
        fmt::format("{}{:0{}}{}", before, number, digits.empty() ? 1 : std::stoi(digits), after));
}

double PolygonDescription::number(const char* name, const std::string& text, double usual,
                                  double most) const {
    const auto value = text.empty() ? usual : parse_decimal(text);
    if (!value || *value < 0 || *value > most)
        refuse(fmt::format("{} is \"{}\", but must be a number from 0 to {}", name, shortened(text),
                           most));
    return *value;
}

Helper PolygonDescription::program(pugi::xml_node owner) const {
    const pugi::xml_node source = owner.child("source");
    SourceType type = polygon_source_type(source.attribute("type").value());
    Helper helper{
        .program = read_program(path_of(source.attribute("path").value()), {}, origin_.link_root),
        .compile_flags = std::move(type.compile_flags),
        .language = std::move(type.language)};
    add_named_neighbours(helper.program, origin_.link_root);
    return helper;
}

std::vector<Example> read_polygon_examples(const LoadedProblem& package) {
    const PolygonDescription description(package.origin);
    std::vector<Example> examples;
    for (const pugi::xml_node solution :
         description.problem().child("assets").child("solutions").children("solution")) {
        const std::string tag = solution.attribute("tag").value();
        if (tag == "do-not-run") continue;
        Helper helper = description.program(solution);
        const std::string name = escape_invalid_utf8(
            helper.program.path.lexically_relative(package.origin.folder.value()).string());
        if (std::ranges::count(examples, name, &Example::name) > 0)
            description.refuse(name + " is listed twice");
        examples.push_back({name, std::move(helper.program), helper.language});
        const auto expectation = expectation_of_tag(tag);
        if (expectation) examples.back().expectations = {*expectation};
        if (!expectation)
            spdlog::warn("{}: the tag \"{}\" promises nothing", printable(name), printable(tag));
    }
    std::ranges::sort(examples, {}, &Example::name);
    return examples;
}

DataChecks read_polygon_checks(const LoadedProblem& package) {
    const PolygonDescription description(package.origin);
    const pugi::xml_node assets = description.problem().child("assets");
    DataChecks checks;
    const pugi::xml_node set = description.test_set();
    pugi::xml_node test = set.child("tests").child("test");
    for (const Case& judged : package.suite.cases) {
        DataCheck check{.test = judged,
                        .input_arguments = {{"--testset", set.attribute("name").value()}}};
        const std::string group = test.attribute("group").value();
        if (!group.empty()) append(check.input_arguments.common, {"--group", group});
        test = test.next_sibling("test");
        checks.checks.push_back(std::move(check));
    }
    const pugi::xml_node validators =
        assets.child("validators").empty() ? assets : assets.child("validators");
    for (const pugi::xml_node validator : validators.children("validator")) {
        Helper helper = description.program(validator);
        const std::string name = helper.program.entry;
        checks.validators.push_back({std::move(helper), name, false, 0});
        add_own_tests(description, validator, "validator-tests", package.origin, checks);
    }
    if (!package.suite.task.is_interactive())
        add_own_tests(description, assets.child("checker"), "checker-tests", package.origin,
                      checks);
    return checks;
}

}  // namespace grader
