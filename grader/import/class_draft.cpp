#include <algorithm>
#include <set>

#include "import/draft.hpp"
#include "import/node_class.hpp"
#include "import/pattern.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

constexpr size_t max_members = 64;

struct Call {
    std::string name;
    std::vector<Literal> arguments;
    Literal result;
};

bool lists_calls(const Example& example) {
    if (example.arguments.size() != 2 || !example.arguments[0].name.empty()) return false;
    const std::vector<Literal>& names = example.arguments[0].value.items;
    return !names.empty() && std::ranges::all_of(names, [](const Literal& name) {
        return has_match(name.text, R"(^[A-Za-z_]\w*$)");
    });
}

std::vector<Call> calls_of(const Example& example) {
    if (!lists_calls(example))
        throw UnreadableExample("its input is not a list of calls and a list of arguments");
    const std::vector<Literal>& names = example.arguments[0].value.items;
    const std::vector<Literal>& arguments = example.arguments[1].value.items;
    if (arguments.size() != names.size() || example.output.items.size() != names.size()) {
        throw UnreadableExample("it has " + count_of(names.size(), "call") + ", " +
                                count_of(arguments.size(), "argument list") + " and " +
                                count_of(example.output.items.size(), "result"));
    }
    std::vector<Call> calls;
    for (size_t index = 0; index < names.size(); ++index) {
        if (!arguments[index].is_list())
            throw UnreadableExample(excerpt(arguments[index]) + " is no list of arguments");
        calls.push_back({names[index].text, arguments[index].items, example.output.items[index]});
        if (calls.back().arguments.size() == 1 && calls.back().arguments[0].is_null())
            calls.back().arguments.clear();
    }
    return calls;
}

/// A statement lists the methods as Java would declare them.
std::vector<Declaration> declarations_in_text(const std::string& text,
                                              const std::string& class_name) {
    std::string source = "class " + class_name + " {";
    for (const Match& line : find_matches(
             text, R"((?m)^[ \t]*((?:[\w<>\[\]]+ )?\w+\((?:[\w<>\[\]]+ \w+(?:, ?)?)*\))[ :].)")) {
        source += line[1] + " {}\n";
    }
    return read_declarations({"", ".java", source + "}"});
}

SuiteJson describe_typed_names(const std::vector<DeclaredParameter>& parameters) {
    return transformed(parameters, [](const DeclaredParameter& parameter) {
        return SuiteJson{{"name", parameter.name}, {"type", parameter.type.name()}};
    });
}

/// The first of `members` is the constructor.
void describe_class(const std::vector<Declaration>& members, const std::string& text,
                    Draft& draft) {
    SuiteJson methods = SuiteJson::array();
    std::vector<std::string> names;
    for (const Declaration& member : members) {
        for (const DeclaredParameter& parameter : member.parameters)
            note_node_class(parameter.type, text, draft.task);
        note_node_class(member.returns, text, draft.task);
        if (&member == &members.front()) continue;
        methods.push_back({{"name", member.name},
                           {"params", describe_typed_names(member.parameters)},
                           {"returns", member.returns.name()}});
        if (member.returns.base == "double")
            methods.back()["compare"] = {{"tolerance", site_tolerance}};
        names.push_back(member.name);
    }
    draft.task["class"] = {{"name", members[0].name},
                           {"constructor", describe_typed_names(members[0].parameters)},
                           {"methods", methods}};
    draft.summary = "class " + members[0].name + " with " + join(names, ", ");
}

class ClassDrafter {
public:
    ClassDrafter(const Statement& statement, std::vector<Declaration> declarations)
        : statement_(statement), declarations_(std::move(declarations)) {}

    Draft finish() {
        for (const Example& example : statement_.examples) {
            try {
                append(calls_, calls_of(example));
            } catch (const UnreadableExample&) {
                continue;  // Making its case fails in the same way, and reports it.
            }
        }
        if (!calls_.empty()) {
            find_members();
            describe_class(members_, statement_.text, draft_);
        }
        for (const Example& example : statement_.examples) {
            draft_.add_case(example, [&](SuiteJson& item) { fill_case(example, item); });
        }
        return std::move(draft_);
    }

private:
    void find_members() {
        const std::string& class_name = calls_.front().name;
        const auto is_foreign = [&](const Declaration& method) {
            return !is_same_name(method.owner, class_name);
        };
        if (!declarations_.empty() && std::ranges::all_of(declarations_, is_foreign) &&
            std::ranges::count(declarations_, class_name, &Declaration::name) == 0) {
            throw NotDeclared("there is no class " + class_name + ", which the examples call");
        }
        std::erase_if(declarations_, is_foreign);
        stated_ = declarations_in_text(statement_.text, class_name);
        for (const Call& call : calls_) {
            if (std::ranges::count(members_, call.name, &Declaration::name) == 0)
                members_.push_back(member_for(call));
            if (members_.size() > max_members)
                throw InputError("its examples call more than " + std::to_string(max_members) +
                                 " methods");
        }
    }

    /// The source knows best, then the statement's own list, and last the values.
    Declaration member_for(const Call& call) {
        Declaration member{
            "", call.name, std::vector<DeclaredParameter>(call.arguments.size()), {}};
        bool is_miscounted = false;
        bool is_declared = false;
        for (const auto* known : {&declarations_, &stated_}) {
            for (Declaration method : *known) {
                if (!is_same_name(method.name, call.name)) continue;
                drop_defaults(method, call.arguments.size());
                is_miscounted = is_miscounted || method.parameters.size() != call.arguments.size();
                if (method.parameters.size() != call.arguments.size()) continue;
                is_declared = true;
                if (member.returns.base.empty()) member.returns = method.returns;
                for (size_t index = 0; index < method.parameters.size(); ++index) {
                    DeclaredParameter& parameter = member.parameters[index];
                    if (parameter.type.base.empty()) parameter = method.parameters[index];
                }
            }
        }
        if (is_miscounted && !is_declared) {
            throw InputError("the examples give " + call.name + " " +
                             count_of(call.arguments.size(), "argument") +
                             ", which is not what it takes");
        }
        settle_member(member);
        return member;
    }

    void settle_member(Declaration& member) {
        std::vector<std::vector<Literal>> values(member.parameters.size());
        std::vector<Literal> results;
        for (const Call& call : calls_) {
            if (call.name != member.name || call.arguments.size() != values.size()) continue;
            for (size_t index = 0; index < values.size(); ++index)
                values[index].push_back(call.arguments[index]);
            results.push_back(call.result);
        }
        for (size_t index = 0; index < values.size(); ++index) {
            auto& [name, type] = member.parameters[index];
            if (name.empty()) name = "arg" + std::to_string(index + 1);
            draft_.has_inferred_types = draft_.has_inferred_types || type.base.empty();
            type = settle_type(type, values[index], false, member.name + "'s " + name);
        }
        if (members_.empty() ||
            (member.returns.base.empty() && std::ranges::all_of(results, &Literal::is_null)))
            member.returns = {"void", 0};
        draft_.has_inferred_types = draft_.has_inferred_types || member.returns.base.empty();
        member.returns =
            settle_type(member.returns, results, false, "what " + member.name + " returns");
        const std::string says_random =
            "(?i)\\b" + member.name + R"(\([^()]*\)[^.;/\n]*\b(random|randomly)\b)";
        if (!member.returns.is_void() && has_match(statement_.text, says_random)) {
            random_methods_.insert(member.name);
            draft_.warnings.push_back(member.name +
                                      " answers at random, so its results are not checked");
        }
    }

    void fill_case(const Example& example, SuiteJson& item) const {
        for (const Call& call : calls_of(example)) {
            const Declaration& member = *std::ranges::find(members_, call.name, &Declaration::name);
            if (item.contains("input") == (&member == &members_.front()))
                throw UnreadableExample("it must call " + members_[0].name +
                                        " first, and only then");
            if (call.arguments.size() != member.parameters.size())
                throw UnreadableExample("it gives " + call.name + " " +
                                        count_of(call.arguments.size(), "argument"));
            if (member.returns.is_void() && !call.result.is_null())
                throw UnreadableExample(call.name + " returns nothing, but its result is " +
                                        excerpt(call.result));
            SuiteJson arguments = SuiteJson::array();
            for (size_t index = 0; index < call.arguments.size(); ++index) {
                arguments.push_back(
                    typed_value(call.arguments[index], member.parameters[index].type));
            }
            item["input"]["calls"].push_back(call.name);
            item["input"]["args"].push_back(std::move(arguments));
            item["expected"].push_back(member.returns.is_void() ? SuiteJson()
                                       : random_methods_.contains(call.name)
                                           ? SuiteJson{{"any", true}}
                                           : typed_value(call.result, member.returns));
        }
    }

    const Statement& statement_;
    std::vector<Declaration> declarations_;
    std::vector<Declaration> stated_;
    /// Those of all examples.
    std::vector<Call> calls_;
    std::vector<Declaration> members_;
    std::set<std::string> random_methods_;
    Draft draft_;
};

}  // namespace

bool has_calls(const Statement& statement) {
    return statement.site == Site::leetcode && std::ranges::any_of(statement.examples, lists_calls);
}

Draft draft_class(const Statement& statement, const std::vector<Declaration>& declarations) {
    return ClassDrafter(statement, declarations).finish();
}

std::optional<Draft> draft_round_trip(const Statement& statement,
                                      const std::vector<Declaration>& declarations) {
    const auto find = [&](const char* pattern) {
        return std::ranges::find_if(declarations, [&](const Declaration& method) {
            return has_match(method.name, pattern) && method.parameters.size() == 1 &&
                   !method.is_helper;
        });
    };
    const auto encoder = find("^(serialize|encode)$");
    const auto decoder = find("^(deserialize|decode)$");
    if (statement.site != Site::leetcode || encoder == declarations.end() ||
        decoder == declarations.end())
        return std::nullopt;
    const auto values = transformed(statement.examples, &Example::output);
    const auto& [name, declared] = encoder->parameters[0];
    const DeclaredType type = settle_type(declared, values, false, name);
    const DeclaredType code =
        encoder->returns.is_node() ? encoder->returns : DeclaredType{"string", 0};
    const std::string owner = encoder->owner.empty() ? "Codec" : encoder->owner;
    Draft draft;
    draft.has_inferred_types = declared.base.empty();
    describe_class({{owner, owner, {}, {}, false},
                    {owner, encoder->name, {{name, type}}, code, false},
                    {owner, decoder->name, {{decoder->parameters[0].name, code}}, type, false}},
                   statement.text, draft);
    draft.is_round_trip = true;
    for (const Example& example : statement.examples) {
        draft.add_case(example, [&](SuiteJson& item) {
            if (example.arguments.size() != 1 || example.arguments[0].value != example.output)
                throw UnreadableExample("its output is not its input");
            const SuiteJson value = typed_value(example.output, type);
            item["input"]["calls"] = SuiteJson::array({owner, encoder->name, decoder->name});
            item["input"]["args"] = SuiteJson::parse(R"([[], [], [{"result_of": 1}]])");
            item["input"]["args"][1].push_back(value);
            item["expected"] = SuiteJson::parse(R"([null, {"any": true}])");
            item["expected"].push_back(value);
        });
    }
    return draft;
}

}  // namespace grader::importer
