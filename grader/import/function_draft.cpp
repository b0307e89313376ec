#include <algorithm>

#include "import/bounds.hpp"
#include "import/draft.hpp"
#include "import/function_choice.hpp"
#include "import/node_class.hpp"
#include "import/pattern.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

std::vector<std::string> argument_names(const Example& example) {
    return transformed(example.arguments, &Argument::name);
}

/// For each parameter, the place of its argument. Names decide where all are known, and else
/// places do, since people rename parameters.
std::optional<std::vector<size_t>> places_of(const std::vector<std::string>& names,
                                             const std::vector<Argument>& arguments) {
    if (names.size() > arguments.size()) return std::nullopt;
    std::vector<size_t> by_name;
    std::vector<size_t> in_order;
    bool has_moved = false;
    for (const std::string& name : names) {
        auto found = std::ranges::find(arguments, name, &Argument::name);
        if (found == arguments.end()) {
            found = std::ranges::find_if(arguments, [&](const Argument& argument) {
                return is_same_name(argument.name, name);
            });
        }
        const auto place = static_cast<size_t>(found - arguments.begin());
        if (!name.empty() && found != arguments.end() && std::ranges::count(by_name, place) == 0) {
            by_name.push_back(place);
            has_moved = has_moved || place != in_order.size();
        }
        in_order.push_back(in_order.size());
    }
    if (by_name.size() == names.size()) return by_name;
    return has_moved ? std::nullopt : std::optional(in_order);
}

class FunctionDrafter {
public:
    FunctionDrafter(const Statement& statement, const std::vector<Declaration>& declarations)
        : statement_(statement) {
        const Example& model = usual_example();
        function_ = declarations.empty()
                        ? infer_function(statement, model)
                        : choose_function(statement.site, model.arguments, declarations);
        if (declarations.empty() && statement.site == Site::leetcode) {
            draft_.warnings.push_back("the page does not name the function, so it is called " +
                                      function_.name +
                                      " after the title; give --signature, or correct `name`");
        }
        arrange_examples(model);
        draft_.has_inferred_types =
            function_.returns.base.empty() ||
            std::ranges::any_of(function_.parameters, [](const DeclaredParameter& parameter) {
                return parameter.type.base.empty();
            });
        infer_nodes_and_void(statement, examples_.front(), function_);
        if (has_cycle_position(model.arguments))
            function_.parameters.push_back({"pos", {"int", 0}});
    }

    Draft finish() {
        SuiteJson function = {{"name", function_.name}, {"params", describe_parameters()}};
        describe_answer(function);
        draft_.task["function"] = function;
        if (draft_.answer.base == "double")
            draft_.task["compare"] = {{"tolerance", site_tolerance}};
        for (const Example& example : examples_) {
            draft_.add_case(example, [&](SuiteJson& item) { fill_case(example, item); });
        }
        if (reverses_rows())
            draft_.warnings.emplace_back(
                "the suite writes each node as [val, isLeaf], where the page has [isLeaf, val]");
        draft_.summary = summary();
        return std::move(draft_);
    }

private:
    /// One whose input is named as most are, since a statement may misspell a name once.
    const Example& usual_example() const {
        return *std::ranges::max_element(statement_.examples, {}, [&](const Example& example) {
            return std::ranges::count(statement_.examples, argument_names(example), argument_names);
        });
    }

    /// Puts each example's arguments in the function's order, and gives parameters the page's
    /// names.
    void arrange_examples(const Example& model) {
        auto names = transformed(function_.parameters, &DeclaredParameter::name);
        if (has_cycle_position(model.arguments)) names.emplace_back("pos");
        const auto model_places = places_of(names, model.arguments);
        if (!model_places) {
            throw InputError("it is unclear which of the examples' " +
                             join(argument_names(model), ", ") + " is which of " + function_.name +
                             "'s " + join(names, ", "));
        }
        for (size_t index = 0; index < function_.parameters.size(); ++index) {
            const std::string& name = model.arguments[(*model_places)[index]].name;
            if (!name.empty()) names[index] = function_.parameters[index].name = name;
        }
        for (const Example& example : statement_.examples) {
            const auto places = argument_names(example) == argument_names(model)
                                    ? model_places
                                    : places_of(names, example.arguments);
            if (!places || example.arguments.size() != names.size()) {
                draft_.unreadable.push_back(
                    example_fault(example.number, "its input is not " + join(names, ", ")));
                continue;
            }
            Example& arranged = examples_.emplace_back(example);
            for (size_t index = 0; index < names.size(); ++index)
                arranged.arguments[index] = example.arguments[(*places)[index]];
        }
    }

    /// Whether the examples name single nodes by their values.
    static bool are_node_values(const DeclaredType& type, const std::vector<Literal>& values) {
        return type.is_node() && type.depth == 0 &&
               std::ranges::none_of(values, &Literal::is_list) &&
               !std::ranges::all_of(values, &Literal::is_null);
    }

    SuiteJson describe_parameters() {
        SuiteJson described = SuiteJson::array();
        auto names = transformed(function_.parameters, &DeclaredParameter::name);
        for (size_t index = 0; index < function_.parameters.size(); ++index) {
            auto& [name, type] = function_.parameters[index];
            const auto values = transformed(
                examples_, [&](const Example& one) { return one.arguments[index].value; });
            type = settle_type(type, values, statement_.site == Site::leetcode, name);
            if (std::ranges::count(names, name) > 1)
                throw InputError("two parameters are named " + name);
            note_node_class(type, statement_.text, draft_.task);
            SuiteJson item = {{"name", name}, {"type", type.name()}};
            written_types_.push_back(type);
            if (are_node_values(type, values)) {
                const DeclaredParameter& first = function_.parameters[0];
                if (index == 0 || first.type.name() != type.name())
                    throw InputError("no parameter holds the node " + name);
                item["in"] = first.name;
                written_types_.back() = {"int", 0};
            } else if (index == 1 && has_cycle_position(examples_.front().arguments)) {
                item["tail_of"] = names[0];
            } else if (SuiteJson bounds = read_bounds(statement_.text, {name, type}, names);
                       !bounds.empty()) {
                item["bounds"] = std::move(bounds);
            }
            described.push_back(std::move(item));
        }
        return described;
    }

    /// The first parameter that a function can change, and that an output could be a value of.
    const DeclaredParameter& changed_parameter() {
        std::vector<const DeclaredParameter*> fitting;
        for (const DeclaredParameter& parameter : function_.parameters) {
            const auto fits = [&](const Example& example) {
                try {
                    return typed_value(example.output, parameter.type).is_array();
                } catch (const UnreadableExample&) {
                    return false;
                }
            };
            if (std::ranges::any_of(examples_, fits)) fitting.push_back(&parameter);
        }
        if (fitting.empty())
            throw InputError(function_.name +
                             " returns nothing, and the outputs fit none of its parameters");
        if (fitting.size() > 1) {
            draft_.warnings.push_back("the answer is taken from " + fitting[0]->name +
                                      "; if the function changes " + fitting[1]->name +
                                      " instead, correct `result`");
        }
        return *fitting[0];
    }

    void describe_answer(SuiteJson& function) {
        const auto outputs = transformed(examples_, &Example::output);
        for (const Example& example : examples_) {
            if (counted_.empty()) counted_ = example.counted_parameter;
        }
        if (!counted_.empty() || function_.returns.is_void()) {
            const auto counted =
                std::ranges::find(function_.parameters, counted_, &DeclaredParameter::name);
            if (!counted_.empty() && counted == function_.parameters.end())
                throw InputError("its outputs list " + counted_ + ", which is no parameter");
            const DeclaredParameter& result = counted_.empty() ? changed_parameter() : *counted;
            if (!counted_.empty()) function_.returns = {"int", 0};
            function["returns"] = function_.returns.name();
            function["result"] = result_ = result.name;
            draft_.answer = result.type;
            return;
        }
        draft_.answer = function_.returns =
            settle_type(function_.returns, outputs, false, "the answer");
        function["returns"] = function_.returns.name();
        if (!function_.returns.is_node()) return;
        note_node_class(function_.returns, statement_.text, draft_.task);
        if (are_node_values(function_.returns, outputs)) {
            function["notation"] = examples_.front().is_index ? "index" : "value";
            draft_.answer = {"int", 0};
        } else if (std::ranges::any_of(outputs, [](const Literal& output) {
                       return !output.items.empty() && output.items.back().is_word("#");
                   })) {
            function["notation"] = "levels";
        } else if (has_match(statement_.text, "(?i)deep copy")) {
            function["copy"] = true;
        }
    }

    /// LeetCode prints a quad tree's node as [isLeaf, val] and constructs it as (val, isLeaf). A
    /// suite has one order for both, and solutions depend on the constructor's.
    bool reverses_rows() const {
        return draft_.task.contains("nodes") &&
               draft_.task["nodes"]["Node"]["fields"][1]["name"] == "isLeaf";
    }

    SuiteJson case_value(Literal literal, const DeclaredType& type) const {
        if (type.name() == "Node" && reverses_rows()) {
            for (Literal& row : literal.items) std::ranges::reverse(row.items);
        }
        return typed_value(literal, type);
    }

    void fill_case(const Example& example, SuiteJson& item) const {
        item["input"] = SuiteJson::object();
        for (size_t index = 0; index < written_types_.size(); ++index) {
            item["input"][function_.parameters[index].name] =
                case_value(example.arguments[index].value, written_types_[index]);
        }
        if (example.counted_parameter != counted_)
            throw UnreadableExample("it does not list the items of " + counted_);
        const bool is_no_node =
            example.output.is_null() && function_.returns.is_node() && !draft_.answer.is_node();
        item["expected"] = is_no_node ? SuiteJson() : case_value(example.output, draft_.answer);
    }

    std::string summary() const {
        const auto parameters = transformed(function_.parameters, [](const DeclaredParameter& own) {
            return own.type.name() + " " + own.name;
        });
        return function_.returns.name() + " " + function_.name + "(" + join(parameters, ", ") +
               ")" + (result_.empty() ? "" : ", with the answer in " + result_);
    }

    const Statement& statement_;
    Declaration function_;
    std::vector<Example> examples_;
    /// What the cases hold for each parameter: its type, or int for a node that is named by its
    /// value.
    std::vector<DeclaredType> written_types_;
    std::string counted_;
    std::string result_;
    Draft draft_;
};

}  // namespace

Draft draft_function(const Statement& statement, const std::vector<Declaration>& declarations) {
    return FunctionDrafter(statement, declarations).finish();
}

}  // namespace grader::importer
