#include "formats/json/program_cases.hpp"

#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/token_rules.hpp"
#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// A number may stand among them unquoted.
std::vector<std::string> read_word_list(const Fields& owner, const std::string& key,
                                        const Json& list) {
    std::vector<std::string> words;
    if (!list.is_array()) owner.fault(key, json_misfit(list, "an array"));
    for (size_t index = 0; list.is_array() && index < list.size(); ++index) {
        const Json& word = list[index];
        if (!word.is_string() && !word.is_number())
            owner.fault(key, "holds what is neither a string nor a number");
        words.push_back(word.is_string() ? word.get<std::string>() : word.dump());
        if (words.back().find('\0') != std::string::npos)
            owner.fault(key, "holds a zero byte, which no argument can");
    }
    return words;
}

/// A case's arrays are packed.
Json unpacked(const Json& json) {
    return json.is_binary() ? Json(value_to_json(value_from_json(json))) : json;
}

std::optional<FileContent> read_content(const Fields& files, const std::string& name,
                                        const fs::path& folder) {
    if (!files.holds_map(name)) {
        const auto text = files.value(name, Scalar::string);
        return text ? std::optional<FileContent>(text->get<std::string>()) : std::nullopt;
    }
    const Fields source = files.map(name);
    source.allow_only({"path"});
    source.require("path");
    const auto written = source.text("path");
    if (!written) return std::nullopt;
    const fs::path path = folder / *written;
    try {
        require_usable(path, {});
        if (fs::is_directory(path)) throw InputError(path.string() + ": it is a folder");
        if (::access(path.c_str(), R_OK) != 0) throw_unreadable(path.string(), errno);
    } catch (const InputError& error) {
        source.fault("path", error.what());
        return std::nullopt;
    }
    return FileContent(path);
}

CaseFiles read_case_files(const Fields& test, const std::string& key, const fs::path& folder) {
    CaseFiles files;
    const Fields listed = test.map(key);
    for (const std::string& written : listed.keys()) {
        const std::string name = written.starts_with("./") ? written.substr(2) : written;
        if (!is_inner_path(name)) {
            listed.fault(written,
                         "must be a path inside the working folder, such as data.txt or in/1.txt");
        } else if (auto content = read_content(listed, written, folder)) {
            files[name] = std::move(*content);
        }
    }
    for (const auto& file : files) {
        const auto inner = files.lower_bound(file.first + "/");
        if (inner != files.end() && is_within(inner->first, file.first))
            listed.fault(file.first, "is a file, and " + inner->first + " needs it to be a folder");
    }
    return files;
}

void check_patterns(const Fields& test, const CaseTerms& terms) {
    const auto check = [&](const std::string& key, const std::string& pattern) {
        if (const auto fault = regex_fault(pattern)) test.fault(key, *fault);
    };
    if (const Json* expected = test.find("expected"); expected != nullptr && expected->is_string())
        check("expected", expected->get<std::string>());
    if (terms.expected_errors) check("expected_stderr", *terms.expected_errors);
    for (const auto& [name, content] : terms.expected_files)
        check("expected_files." + name, bytes_of(content).part(0, mebibyte));
}

OrderedJson files_to_json(const CaseFiles& files, const fs::path& folder) {
    OrderedJson json;
    for (const auto& [name, content] : files) {
        const auto* path = std::get_if<fs::path>(&content);
        json[name] = path != nullptr ? OrderedJson{{"path", fs::proximate(*path, folder).string()}}
                                     : OrderedJson(std::get<std::string>(content));
    }
    return json;
}

}  // namespace

CaseTerms read_comparison_terms(const Fields& owner, const Task& task, CaseTerms inherited) {
    CaseTerms terms = std::move(inherited);
    if (const auto name = owner.choice("compare", text_comparison_names())) {
        terms.comparison = text_comparison_named(*name);
        if (terms.comparison != TextComparison::tokens) terms.flags.clear();
        if (!task.checkers().empty())
            owner.fault("compare", "cannot stand beside \"checker\", which decides alone");
    }
    const Json* flags = owner.find("flags");
    if (flags == nullptr) return terms;
    terms.flags = flags->is_string() ? split_words(flags->get<std::string>())
                                     : read_word_list(owner, "flags", unpacked(*flags));
    for (const Checker& checker : task.checkers()) {
        if (checker.protocol == Checker::Protocol::testlib && !terms.flags.empty())
            owner.fault("flags", "a testlib checker takes none");
    }
    if (!task.checkers().empty()) return terms;
    if (terms.comparison != TextComparison::tokens && !terms.flags.empty())
        owner.fault("flags", "are for the comparison \"tokens\", and \"" +
                                 name_of(terms.comparison) + "\" takes none");
    // A flag and its number may share a string.
    terms.flags = split_words(join(terms.flags, " "));
    try {
        parse_token_rules(terms.flags);
    } catch (const InputError& error) {
        owner.fault("flags", error.what());
    }
    return terms;
}

std::shared_ptr<const CaseTerms> read_case_terms(const Fields& test,
                                                 const std::shared_ptr<const CaseTerms>& shared,
                                                 const fs::path& folder, Task& task) {
    CaseTerms terms = read_comparison_terms(test, task, *shared);
    if (const Json* arguments = test.find("args"))
        terms.arguments = read_word_list(test, "args", unpacked(*arguments));
    terms.files = read_case_files(test, "files", folder);
    terms.expected_files = read_case_files(test, "expected_files", folder);
    terms.expected_exit = static_cast<int>(test.integer("expected_exit", 0, 255).value_or(0));
    if (const auto errors = test.value("expected_stderr", Scalar::string))
        terms.expected_errors = errors->get<std::string>();
    const bool checks_more =
        !terms.expected_files.empty() || terms.expected_errors || test.has("expected_exit");
    const Json* expected = test.find("expected");
    terms.checks_output =
        !checks_more || (expected != nullptr && !expected->is_null()) || !task.checkers().empty();
    if (terms.comparison == TextComparison::regex) check_patterns(test, terms);
    for (const char* key : {"expected_files", "expected_stderr"}) {
        if (task.is_interactive() && test.has(key))
            test.fault(key, "cannot stand beside an interactor, which decides alone");
    }

    auto& program = std::get<ProgramTask>(task.kind);
    program.has_case_files = program.has_case_files || !terms.files.empty();
    program.is_writable = program.is_writable || !terms.expected_files.empty();
    return terms == *shared ? shared : std::make_shared<const CaseTerms>(std::move(terms));
}

void describe_terms(OrderedJson& owner, const CaseTerms& terms, const CaseTerms& shared,
                    const fs::path& folder) {
    if (terms.comparison != shared.comparison) owner["compare"] = name_of(terms.comparison);
    if (terms.flags != shared.flags && terms.comparison == TextComparison::tokens)
        owner["flags"] = terms.flags;
    if (!terms.arguments.empty()) owner["args"] = terms.arguments;
    if (!terms.files.empty()) owner["files"] = files_to_json(terms.files, folder);
    if (!terms.expected_files.empty())
        owner["expected_files"] = files_to_json(terms.expected_files, folder);
    if (terms.expected_errors) owner["expected_stderr"] = *terms.expected_errors;
    if (terms.expected_exit != 0 || !terms.checks_output)
        owner["expected_exit"] = terms.expected_exit;
}

}  // namespace grader
