#include <nlohmann/json.hpp>

#include "formats/json/named_files.hpp"
#include "os/lists.hpp"
#include "submission/discovery.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Without what a build has left there.
SourceSet read_reference(const fs::path& path, std::vector<fs::path>& named_files) {
    require_usable(path, {});
    if (!is_existing_folder(path)) {
        named_files.push_back(path);
        return read_program(path);
    }
    constexpr size_t max_files = 500;
    constexpr size_t max_file_bytes = 16 * mebibyte;
    const std::vector<fs::path> files = files_in_folder(path, [](const fs::path& file) {
        return !is_within(file, "target") && !is_within(file, "build") &&
               file.parent_path().filename() != "__pycache__";
    });
    if (files.size() > max_files)
        throw InputError(path.string() + ": a solution may have 500 files");
    SourceSet reference{.path = path, .is_folder = true};
    for (const fs::path& file : files) {
        reference.files[file] = read_input_file(path / file, max_file_bytes);
        named_files.push_back(path / file);
    }
    return reference;
}

TestListing read_listing(const Fields& tests, const KindSource& source) {
    TestListing listing;
    tests.require("reference");
    if (const auto written = tests.text("reference"))
        tests.attempt("reference", [&] {
            listing.reference = read_reference(source.folder / *written, source.file.named_files);
        });
    const Fields points = tests.map("points");
    for (const std::string& pattern : points.keys())
        listing.points[pattern] = points.number(pattern, 0, max_points).value_or(1);
    return listing;
}

/// Such as an editor's backup, a snapshot or a compiled class.
bool is_made_from(const fs::path& file, const fs::path& original) {
    const std::string name = file.filename();
    const std::string stem = original.stem();
    return (name.starts_with(original.filename().native()) && original.has_extension() &&
            !std::isalnum(static_cast<unsigned char>(name[original.filename().native().size()]))) ||
           name == stem + ".class" || name.starts_with(stem + "$");
}

/// A folder of visible files may hold hidden ones, under any of their names, and copies of them.
void keep_apart(Files& visible, TestFiles& hidden, const fs::path& folder) {
    std::set<fs::path> hidden_files;
    for (const auto& file : hidden.files)
        hidden_files.insert(real_path_or_empty(folder / file.first));
    hidden_files.erase(fs::path());
    Files copies;
    std::erase_if(visible, [&](const auto& file) {
        const fs::path path = file.first;
        const auto is_original = [&](const fs::path& own) {
            return path.filename() != own.filename() && is_made_from(path, own);
        };
        if (std::ranges::any_of(hidden_files, is_original)) copies.insert(file);
        return copies.contains(file.first) || hidden.files.contains(file.first) ||
               hidden_files.contains(real_path_or_empty(folder / path));
    });
    hidden.files.merge(copies);
}

/// A folder that joins each submission may hold the reference, which no student may get.
void keep_out_reference(Files& files, const std::vector<std::string>& named,
                        const fs::path& reference, const fs::path& folder) {
    for (const std::string& path : named) {
        const fs::path real = real_path_or_empty(folder / path);
        if (real.empty() || !is_within(reference, real)) continue;
        if (real == reference)
            throw InputError("it is also among the files that join each submission");
        std::erase_if(files, [&](const auto& file) {
            return is_within(real_path_or_empty(folder / file.first), reference);
        });
    }
}

/// A case as `grader handout` writes it.
TestCase read_listed_test(const Fields& test) {
    test.allow_only({"name", "group", "test", "points", "limits"});
    test.require("test");
    const std::string id = test.text("test").value_or("");
    if (id.empty() && test.has("test")) test.fault("test", "is empty");
    return {id, test.name("name").value_or(id)};
}

}  // namespace

BodyReader read_test_kind(const KindSource& source) {
    const Fields& suite = source.suite;
    for (const char* key : {"compare", "checker", "implicit_imports", "languages"}) {
        if (suite.has(key)) suite.fault(key, R"(cannot stand beside "tests")");
    }
    const std::optional<Fields> tests = suite.object("tests");
    if (!tests) return {};
    tests->allow_only({"framework", "files", "hidden", "reference", "points"});
    tests->require("framework");
    const auto& frameworks = source.options.frameworks;
    const auto framework = tests->choice(
        "framework", transformed(frameworks, [](const auto& known) { return known.first; }));

    TestTask kind;
    ProjectRules rules;
    const auto provided = read_joining_files(suite, "provided", source, rules.provided);
    kind.visible.paths = read_joining_files(*tests, "files", source, kind.visible.files);
    kind.hidden.paths = read_joining_files(*tests, "hidden", source, kind.hidden.files);
    if (tests->texts("files").empty() && tests->texts("hidden").empty())
        tests->fault("files", "names no file of tests");
    if (const auto written = suite.has("cases") ? std::nullopt : tests->text("reference"))
        tests->attempt("reference", [&] {
            const fs::path reference = real_path_or_empty(source.folder / *written);
            keep_out_reference(rules.provided, provided, reference, source.folder);
            for (TestFiles* part : {&kind.visible, &kind.hidden})
                keep_out_reference(part->files, part->paths, reference, source.folder);
        });
    keep_apart(kind.visible.files, kind.hidden, source.folder);
    keep_apart(rules.provided, kind.hidden, source.folder);
    std::erase_if(kind.visible.paths, [&](const std::string& path) {
        return std::ranges::none_of(kind.visible.files,
                                    [&](const auto& file) { return is_within(file.first, path); });
    });
    for (const auto& [path, bytes] : kind.visible.files) rules.provided[path] = bytes;

    if (!suite.has("cases")) source.file.tests = read_listing(*tests, source);
    for (const char* key : {"reference", "points", "hidden"}) {
        if (suite.has("cases") && tests->has(key))
            tests->fault(key, R"(cannot stand beside "cases", which list the visible tests)");
    }
    if (!framework) return {};
    const std::vector<std::string>& languages = frameworks.at(*framework);
    rules.tests = {*framework, languages.at(0), kind.visible.paths};
    if (source.file.tests) {
        for (const auto& file : source.file.tests->reference.files)
            rules.tests.reference_files.push_back(file.first);
    }
    source.file.task = {
        .kind = std::move(kind), .languages = languages, .project = std::move(rules)};
    return read_listed_test;
}

BodyWriter describe_kind(OrderedJson& json, const TestTask& task, const Suite& suite,
                         const fs::path& /*folder*/) {
    const ProjectRules& rules = suite.task.project;
    json["tests"] = {{"framework", rules.tests.framework}, {"files", task.visible.paths}};
    for (const auto& file : rules.provided) {
        if (!task.visible.files.contains(file.first)) json["provided"].push_back(file.first);
    }
    return [&suite](OrderedJson& own, const Case& test) {
        own["test"] = std::get<TestCase>(test.body).id;
        if (test.points.value_or(1) != 1) own["points"] = *test.points;
        if (test.limits == 0) return;
        const Limits& limits = suite.limits.at(test.limits);
        own["limits"] = {{"time_ms", limits.time_ms}, {"memory_mb", limits.memory_mb}};
    };
}

}  // namespace grader
