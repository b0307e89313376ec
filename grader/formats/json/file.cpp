#include "formats/json/file.hpp"

#include <spdlog/spdlog.h>

#include <unordered_map>

#include "formats/json/class_cases.hpp"
#include "formats/json/output_limit.hpp"
#include "formats/json/program_cases.hpp"
#include "formats/json/programs.hpp"
#include "formats/json/project.hpp"
#include "formats/json/settings.hpp"
#include "model/calls.hpp"
#include "os/error.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "value/json_reader.hpp"

namespace grader {
namespace {

std::string case_label(const Json& test, size_t index) {
    const auto name = test.find("name");
    return name != test.end() && name->is_string()
               ? fmt::format("case {} \"{}\"", index + 1,
                             shortened(name->get_ref<const std::string&>()))
               : fmt::format("case {}", index + 1);
}

/// The arguments stand under `input`, or, in a known problem's short form, in the case itself.
std::optional<Array> read_case_input(const Fields& fields, const FunctionTask& task) {
    std::vector<std::string> keys{"name", "group", "hidden", "input", "expected"};
    bool is_short = false;
    for (const Parameter& parameter : task.signature.parameters) {
        if (task.problem == nullptr) break;
        keys.push_back(parameter.name);
        if (fields.find(parameter.name) == nullptr) continue;
        is_short = true;
        if (fields.find("input") != nullptr)
            fields.fault(parameter.name, "cannot stand beside \"input\"");
    }
    fields.allow_only(keys);
    if (is_short) return read_arguments(fields, task);

    fields.require("input");
    const auto input = fields.object("input");
    if (!input) return std::nullopt;
    keys.clear();
    for (const Parameter& parameter : task.signature.parameters) keys.push_back(parameter.name);
    input->allow_only(keys);
    return read_arguments(*input, task);
}

std::optional<Array> read_case_input(const Fields& fields, const ProgramTask& /*task*/) {
    const std::vector<std::string> further{"args", "files", "expected_files", "expected_exit",
                                           "expected_stderr"};
    std::vector<std::string> keys{"name",     "group",   "hidden", "input",
                                  "expected", "compare", "flags"};
    keys.insert(keys.end(), further.begin(), further.end());
    fields.allow_only(keys);
    if (!fields.has_any(further) && !fields.has("expected")) fields.require("input");
    auto text = fields.has("input") ? fields.value("input", Scalar::string) : Value{std::string()};
    if (!text) return std::nullopt;
    Array input;
    input.push_back(std::move(*text));
    return input;
}

std::optional<Array> read_case_input(const Fields& fields, const ClassTask& task) {
    fields.allow_only({"name", "group", "hidden", "input", "expected"});
    fields.require("input");
    const auto input = fields.object("input");
    return input ? read_calls(*input, task) : std::nullopt;
}

/// For a case that has the member "expected".
std::optional<Value> read_expected(const Fields& fields, const Task& task,
                                   const std::optional<Array>& input) {
    return visit_kind(
        task.kind,
        [&](const FunctionTask& function) -> std::optional<Value> {
            try {
                return conform_answer(value_from_json(*fields.find("expected")),
                                      function.answer_type(), function.rules, function.nodes);
            } catch (const Misfit& misfit) {
                fields.fault("expected", misfit.what());
                return std::nullopt;
            }
        },
        [&](const ClassTask& own) {
            return input ? read_results_of_calls(fields, own, *input) : std::nullopt;
        },
        [&](const ProgramTask&) { return fields.value("expected", Scalar::string); });
}

class JsonSuiteReader {
public:
    JsonSuiteReader(const fs::path& path, const LoadOptions& options, Faults& faults)
        : folder_(path.parent_path()),
          place_(path.string() + ": "),
          options_(options),
          faults_(faults) {}

    SuiteFile read(const JsonDocument& document) {
        const Json& root = document.root;
        if (!root.is_object() && !root.is_binary()) {
            faults_.add(place_ + "the file " + json_misfit(root, "a suite"));
            return {};
        }
        const Json no_settings = Json::object();
        const Fields fields(root.is_object() ? root : no_settings, place_, faults_);
        if (!check_format(fields, suite_format)) return {};
        if (fields.has("problems")) {
            fields.fault("problems",
                         "it is a problem set or its results, and one suite is wanted here");
            return {};
        }
        fields.allow_only({"$schema",   "format",        "name",
                           "problem",   "function",      "class",
                           "nodes",     "compare",       "implicit_imports",
                           "io",        "flags",         "checker",
                           "limits",    "groups",        "cases",
                           "languages", "compile_flags", "writable",
                           "provided",  "main",          "build",
                           "run"});
        file_.name = fields.name("name");
        if (fields.find("io") != nullptr) {
            file_.task = read_stdio_task(fields, folder_);
            file_.task->project = read_project_rules(fields, folder_, file_.named_files);
            terms_ = std::make_shared<CaseTerms>(
                read_comparison_terms(fields, *file_.task, {.takes_score = true}));
        } else {
            file_.task = read_task(fields, options_.problems, folder_);
        }
        if (file_.task) read_language_rules(fields, options_.languages, *file_.task);
        file_.limits = read_limits(fields, options_.languages);
        file_.groups = read_groups(fields);

        const Json* cases = root.is_object() ? fields.find("cases") : &root;
        if (cases != nullptr && !cases->is_binary()) {
            fields.fault("cases", json_misfit(*cases, "an array"));
        } else if (cases != nullptr && lacks_kind(fields, *cases)) {
            fields.fault(
                "io",
                R"(is missing; write "io": "stdio" for whole programs, or describe a "function" or a "class". Without any of these, each case must have a Ricochet Robot "board")");
            file_.task.reset();
            read_cases(*cases);  // For the faults that they have in any kind of suite.
        } else if (cases == nullptr || read_cases(*cases) == 0) {
            fields.fault("cases", "the suite has no cases");
        }
        if (terms_ && fields.flag("writable") == false && file_.task->program()->is_writable)
            fields.fault("writable", "is false, and a case has expected_files");
        report_duplicates(document, place_);
        const Json* limits = fields.find("limits");
        if (file_.task) fit_output_to_answers(limits != nullptr && limits->contains("output_mb"));
        return std::move(file_);
    }

private:
    fs::path folder_;
    std::string place_;
    const LoadOptions& options_;
    Faults& faults_;
    SuiteFile file_;
    std::shared_ptr<const CaseTerms> terms_;
    std::unordered_map<std::string, size_t> position_of_name_;

    /// It names no kind of task, and no case has an argument of the problem that is then assumed.
    bool lacks_kind(const Fields& suite, const Json& cases) const {
        if (!file_.task || suite.has_any({"io", "function", "class", "problem"})) return false;
        const std::string& argument = file_.task->problem()->signature().parameters.at(0).name;
        bool has_argument = false;
        for_each_packed_item(cases, [&](const JsonDocument& test) {
            const auto input = test.root.find("input");
            has_argument = has_argument || test.root.contains(argument) ||
                           (input != test.root.end() && input->contains(argument));
        });
        return !has_argument && count_packed_objects(cases) > 0;
    }

    /// Gives how many there are. Only one at a time is a tree.
    size_t read_cases(const Json& cases) {
        file_.cases.reserve(count_packed_objects(cases));
        file_.case_groups.reserve(file_.cases.capacity());
        size_t index = 0;
        for_each_packed_item(cases, [&](const JsonDocument& test) {
            const std::string place = place_ + case_label(test.root, index) + ": ";
            if (file_.task) read_case(test.root, place, index);
            report_duplicates(test, place);
            ++index;
        });
        return index;
    }

    void read_case(const Json& json, const std::string& place, size_t index) {
        if (!json.is_object()) return faults_.add(place + json_misfit(json, "an object"));
        const Fields fields(json, place, faults_);
        Case test{fields.name("name").value_or(std::to_string(index + 1)), {}};
        const auto [first, is_new] = position_of_name_.emplace(test.name, index + 1);
        if (!is_new) {
            fields.fault("name", fmt::format("duplicate case name \"{}\"; case {} has it too",
                                             shortened(test.name), first->second));
        }
        test.hidden = fields.flag("hidden").value_or(false);
        auto input = std::visit([&](const auto& kind) { return read_case_input(fields, kind); },
                                file_.task->kind);
        if (terms_) test.terms = read_case_terms(fields, terms_, folder_, *file_.task);
        if (terms_) note_named_files(*test.terms);
        if (terms_ && !test.terms->checks_output) {
            test.expected = Value{std::string()};
        } else if (auto answer = read_answer(fields, input)) {
            test.expected = std::move(*answer);
        }
        test.input = std::move(input).value_or(Array());
        file_.cases.push_back(std::move(test));
        file_.case_groups.push_back(fields.name("group"));
    }

    void note_named_files(const CaseTerms& terms) {
        for (const CaseFiles* files : {&terms.files, &terms.expected_files}) {
            for (const auto& file : *files) {
                if (const auto* path = std::get_if<fs::path>(&file.second))
                    file_.named_files.push_back(*path);
            }
        }
    }

    std::optional<Value> read_answer(const Fields& fields,
                                     const std::optional<Array>& input) const {
        const Task& task = *file_.task;
        const auto* function = std::get_if<FunctionTask>(&task.kind);
        const bool has_checker_function =
            !task.checkers().empty() && task.checkers()[0].protocol == Checker::Protocol::function;
        const bool needs_answer =
            options_.needs_answers && !task.is_interactive() && !has_checker_function;
        const bool may_be_null = function != nullptr && function->answer_type().holds_nodes() &&
                                 !function->answer_type().is_array();
        const Json* expected = fields.find("expected");
        if (expected != nullptr && (needs_answer || may_be_null || !expected->is_null()))
            return read_expected(fields, task, input);
        if (needs_answer) fields.require("expected");
        // A case with no answer at all would accept anything, without asking.
        if (task.is_interactive()) return Value{std::string()};
        if (has_checker_function && options_.needs_answers) return Value{Null()};
        return std::nullopt;
    }

    void report_duplicates(const JsonDocument& document, const std::string& place) {
        for (const DuplicateKey& duplicate : document.duplicates)
            faults_.add(place + shortened(join(duplicate.path, ".")) + ": duplicate key");
    }

    void fit_output_to_answers(bool is_stated) {
        const Case* largest = nullptr;
        uint64_t bytes = 0;
        for (const Case& test : file_.cases) {
            const uint64_t own = answer_output_bytes(test, *file_.task);
            if (own > bytes) largest = &test;
            bytes = std::max(bytes, own);
        }
        int64_t& limit = file_.limits.output_mb;
        if (!is_stated) limit = unstated_output_mb(bytes);
        if (largest == nullptr || bytes <= static_cast<uint64_t>(limit) * mebibyte) return;
        spdlog::warn(
            "{}limits.output_mb is {}, but the answer of case \"{}\" needs {}, so a right solution "
            "gets OLE",
            printable(place_), limit, printable(shortened(largest->name)),
            (bytes + mebibyte - 1) / mebibyte);
    }
};

}  // namespace

std::optional<Array> read_arguments(const Fields& input, const FunctionTask& task) {
    Array arguments;
    for (const Parameter& parameter : task.signature.parameters) {
        input.require(parameter.name);
        auto argument = input.value(parameter.name, parameter.type);
        if (argument) arguments.push_back(std::move(*argument));
    }
    if (arguments.size() != task.signature.parameters.size()) return std::nullopt;
    try {
        Graph graph;
        if (!task.nodes.empty())
            link_arguments(task.signature, task.rules, task.nodes, arguments, graph);
    } catch (const ArgumentMisfit& misfit) {
        input.fault(task.signature.parameters[misfit.parameter].name, misfit.what());
        return std::nullopt;
    }
    if (task.problem == nullptr) return arguments;
    const std::vector<BrokenRule> broken = task.problem->validate(arguments);
    for (const BrokenRule& rule : broken) input.fault(rule.parameter, rule.fault);
    return broken.empty() ? std::optional(std::move(arguments)) : std::nullopt;
}

SuiteFile read_json_suite(const fs::path& path, const LoadOptions& options, Faults& faults) {
    try {
        // A statement of its own, so that the text is freed before the cases are made.
        const JsonDocument document =
            read_json(read_input_file(path, max_suite_file_bytes), path.string(), "cases");
        return JsonSuiteReader(path, options, faults).read(document);
    } catch (const InputError& error) {
        faults.add(error.what());
        return {};
    }
}

}  // namespace grader
