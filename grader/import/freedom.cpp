// What a statement accepts beyond its examples' own answers.
#include <algorithm>
#include <map>

#include "import/draft.hpp"
#include "import/pattern.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

constexpr const char* any_order =
    R"((?i)\b(return\w*|answers?|output|result)\b.*\b(any|arbitrary|no particular) order)"
    R"(|\b(return\w*|answers?|output|result)\b.*\border\b.*(not|n't) matter|\border\b.*\b(return\w*|answers?|output|result)\b.*(not|n't) matter)"
    R"(|not matter the order.*returned)"
    R"(|(return|반환|리턴|정답|결과|출력).*순서.{0,8}(상관 ?없|관계 ?없|무관)([^이하]|하[며고다]|$))"
    R"(|(순서.{0,8}(상관 ?없|관계 ?없|무관)\S*|(아무|임의의|어떤) 순서\S*) (\S+ )?(return|반환|리턴|출력))";

/// The order is free only in part, or is not the answer's.
constexpr const char* conditional_order = R"((?i)\bany order (that|such|as long|so long|provided))";
constexpr const char* order_of_steps =
    R"((?i)\b(by|after|if you|can|may) (\w+ing|apply|perform|pick|choose|visit|do|use|remove)\b.*\bany order)";
/// A comma sets the order apart from the steps before it, unless it follows the steps' own name.
constexpr const char* order_after_comma = R"((?i)\b(return|find|list)\b.*(, |\()in any order\)?$)";
constexpr const char* steps_before_comma =
    R"((?i)\b(times|operations?|moves|steps|swaps)\W+in any order)";
/// A clause on how the input comes.
constexpr const char* order_of_input =
    R"((?i)(\b(given that|although|though|even if|assuming|inputs?( \w+)? (is|are|may|can|might))\b[^,;]*)"
    R"(|\b(comes?|arrives?|arriving|given|provided|supplied|received|stored)( to you)? in ))"
    R"((any|(an )?arbitrary|no particular) order)";
constexpr const char* order_of_answer =
    R"((?i)\b(return(ed)?( \w+){0,2}|(the|your) (answer|output|result) (may|can) (be )?\w+) in any order)";

constexpr const char* inner_order_too =
    R"((?i)\border of .* and the order of|\b(each|every) \w+ (can|may) (also )?be (in|\w+ in) any order)";
constexpr const char* only_inner_order =
    R"((?i)\b(in|of|within) (the|each) (lists|sub-?lists?|inner \w+|groups?|rows?)\b.*\bany order|\bthe indices of the \w+ in any order|\beach level\b)";
/// Items that are sets by their nature.
constexpr const char* returns_sets =
    R"((?i)\b(return|find)\b.*\b(subsets|combinations|triplets|quadruplets|critical connections)\b)";
/// A group of numbers may be a rectangle's corners.
constexpr const char* returns_groups_of_words =
    R"((?i)\bgroups of\b|(^|, )group (the|together|all)\b)";

constexpr const char* several_answers =
    R"((?i)\b(return|output|print)\w* (the (index|size) (to|of) )?any\b( [^o]|[.,]|$| on| of)|\bany\b.*\b(is|are|be) (accepted|acceptable|considered (correct|valid))\b)"
    R"(|\b(return|output|print) (either|whichever)( one| answer| of (them|these|those)|[,;]|$))"
    R"(|\beither( \w+){0,2} (is|will be) (accepted|acceptable)\b)"
    R"(|\b(multiple|several)\b.*\banswers\b.*\b(choose any|are allowed))"
    R"(|(아무 ?(거나|것이나)|어느 것[을이]).{0,20}(return|반환|리턴|정답|출력))";

constexpr const char* another_answer =
    R"((?i)\b(also|both) (an? |be |be an? |are )?(considered )?(accepted|acceptable|(valid|correct|possible) (answer|output|solution|permutation))|\b(another|other) (accepted|correct|valid) (answer|output))";

using Sentences = std::vector<std::string>;

Sentences sentences_in(const std::string& text) {
    Sentences sentences;
    const std::string unwrapped =
        replace_matches(text, R"(([A-Za-z,)`*]) *\r?\n *([a-z]))", R"(\1 \2)");
    // The point in nums.length ends no sentence.
    for (const Match& found : find_matches(replace_matches(unwrapped, " +", " "),
                                           R"((?:i\.e\.|e\.g\.|\.[a-z\d]|[^.\n]){10,})")) {
        // That one is about a tolerance.
        if (!has_match(found[0], R"(10\^-\d|1e-\d)")) sentences.emplace_back(trim(found[0]));
    }
    return sentences;
}

/// Empty if there is none.
std::string sentence_with(const Sentences& sentences, const char* pattern) {
    const auto found = std::ranges::find_if(
        sentences, [&](const std::string& sentence) { return has_match(sentence, pattern); });
    return found == sentences.end() ? "" : *found;
}

bool frees_order_of_answer(const std::string& sentence) {
    if (!has_match(sentence, any_order)) return false;
    if (has_match(sentence, order_of_answer)) return true;
    const std::string rest = replace_matches(sentence, order_of_input, "");
    return has_match(rest, any_order) &&
           (!has_match(rest, order_of_steps) ||
            (has_match(rest, order_after_comma) && !has_match(rest, steps_before_comma)));
}

/// As in "Return all rare words. The words may be given in any order."
bool frees_order_of_items(const std::string& request, const std::string& sentence) {
    const auto items = find_match(sentence, R"(^The (\w+) (?:may|can) (?:be )?\w+ in any order$)");
    return items && !has_match(request, R"((?i)\b(sorted|order)\b)") &&
           has_match(request, R"((?i)\breturn (an? \w+ of (all )?|all )(the )?(\w+ )?)" +
                                  (*items)[1] + R"(\b)");
}

std::string quoted_sentence(const std::string& sentence) {
    return "the statement says \"" + shortened(sentence, 120) + "\"; ";
}

/// Whether an answer has two items that differ only in their inner order.
bool shows_inner_order(const SuiteJson& answer) {
    if (!answer.is_array()) return false;
    std::map<SuiteJson, SuiteJson> item_by_content;
    return std::ranges::any_of(answer, [&](const SuiteJson& item) {
        SuiteJson content = item;
        if (content.is_array()) std::sort(content.begin(), content.end());
        return item_by_content.emplace(content, item).first->second != item;
    });
}

class FreedomReader {
public:
    FreedomReader(const std::string& text, const DeclaredType& answer, Draft& draft)
        : sentences_(sentences_in(text)), answer_(answer), draft_(draft) {}

    /// `compared` takes the member "compare", and `callable` "other_answers".
    void apply(SuiteJson& callable, SuiteJson& compared) {
        if (answer_.is_void() || answer_.name() == "bool") return;
        std::string others = sentence_with(sentences_, several_answers);
        const std::string order = sentence_on_order();
        const bool is_unordered =
            !order.empty() && answer_.depth > 0 && !has_match(order, conditional_order);
        const std::string levels = is_unordered ? free_levels(order) : "";
        if (is_unordered) compare_unordered(order, levels, compared);
        if (others.empty() && !is_unordered &&
            (answer_.depth > 0 || answer_.base == "string" || answer_.is_node()))
            others = order;
        // What else an example allows for a number is a way to reach it.
        const bool is_number =
            answer_.depth == 0 && (answer_.base == "int" || answer_.base == "long");
        if (others.empty() && !is_number && levels != "all" && levels != "inner")
            others = sentence_with(sentences_, another_answer);
        if (others.empty() || (is_unordered && shows_only_another_order(others))) return;
        callable["other_answers"] = shortened(others, 300);
        draft_.warnings.push_back(
            quoted_sentence(others) +
            R"(add "checker": {"path": "check.py", "protocol": "function"}, or other right answers are WA)");
    }

private:
    Sentences sentences_;
    DeclaredType answer_;
    Draft& draft_;

    std::string sentence_on_order() const {
        for (size_t at = 0; at < sentences_.size(); ++at) {
            if (frees_order_of_answer(sentences_[at]) ||
                (at > 0 && frees_order_of_items(sentences_[at - 1], sentences_[at])))
                return sentences_[at];
        }
        return "";
    }

    bool shows_only_another_order(const std::string& sentence) const {
        const auto list = find_match(sentence, R"(\[.*\])");
        // An example's list is short, and comparing long ones so is quadratic.
        const SuiteJson shown = list && (*list)[0].size() < 500
                                    ? SuiteJson::parse((*list)[0], nullptr, false)
                                    : SuiteJson();
        return shown.is_array() && std::ranges::any_of(draft_.cases, [&](const SuiteJson& test) {
                   const SuiteJson& expected = test["expected"];
                   return std::is_permutation(shown.begin(), shown.end(), expected.begin(),
                                              expected.end());
               });
    }

    std::string free_levels(const std::string& order) const {
        if (answer_.depth < 2) return "outer";
        if (!sentence_with(sentences_, inner_order_too).empty()) return "all";
        if (has_match(order, only_inner_order)) return "inner";
        const bool has_ordered_items = std::ranges::any_of(draft_.cases, [](const SuiteJson& test) {
            return shows_inner_order(test["expected"]);
        });
        const bool has_sets = !sentence_with(sentences_, returns_sets).empty() ||
                              (answer_.base == "string" &&
                               !sentence_with(sentences_, returns_groups_of_words).empty());
        return has_sets && !has_ordered_items ? "all" : "outer";
    }

    void compare_unordered(const std::string& order, const std::string& levels,
                           SuiteJson& compared) {
        if (answer_.base == "double") {
            compared["compare"] = {{"unordered", levels}, {"tolerance", site_tolerance}};
        } else if (levels == "inner") {
            compared["compare"] = {{"unordered", levels}};
        } else {
            compared["compare"] = levels == "all" ? "unordered_all" : "unordered";
        }
        draft_.warnings.push_back(
            quoted_sentence(order) + "so the suite has \"compare\": " + compared["compare"].dump() +
            (answer_.depth > 1 && levels == "outer"
                 ? R"(; make that "unordered_all" if the order inside each item is free too)"
                 : ""));
    }
};

/// From each line that declares `method` to the next that declares anything, or to the examples.
std::string text_about(const std::string& method, const std::string& text) {
    std::string own;
    bool is_about_it = false;
    for (const std::string_view line : split_lines(text)) {
        if (const auto declared = find_match(line, R"(^\s*(?:[\w<>\[\], ]+ )?(\w+)\([^()]*\))")) {
            is_about_it = (*declared)[1] == method;
        } else if (has_match(line, R"(^\s*(Example|Input|Constraints|Note))")) {
            is_about_it = false;
        }
        if (is_about_it) own.append(line).append("\n");
    }
    return own;
}

DeclaredType returned_by(const SuiteJson& method) {
    const auto type = method["returns"].get<std::string>();
    return {type.substr(0, type.find('[')), static_cast<size_t>(std::ranges::count(type, '['))};
}

}  // namespace

void allow_stated_freedom(const Statement& statement, Draft& draft) {
    if (draft.task.contains("function")) {
        SuiteJson function = draft.task["function"];
        FreedomReader(statement.text, draft.answer, draft).apply(function, draft.task);
        draft.task["function"] = std::move(function);
    }
    if (!draft.task.contains("class") || draft.is_round_trip) return;
    SuiteJson& methods = draft.task["class"]["methods"];
    const auto lists = std::ranges::count_if(
        methods, [](const SuiteJson& method) { return returned_by(method).depth > 0; });
    for (SuiteJson& method : methods) {
        const DeclaredType answer = returned_by(method);
        const bool is_only_list = lists == 1 && answer.depth > 0;
        FreedomReader(is_only_list ? statement.text
                                   : text_about(method["name"].get<std::string>(), statement.text),
                      answer, draft)
            .apply(method, method);
    }
}

}  // namespace grader::importer
