#include "import/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "import/pattern.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

struct Range {
    int64_t least = 0;
    int64_t most = 0;
};

/// Reads 100, 10,000, 5 * 10^4 and -2^31 + 1.
std::optional<int64_t> constant_in(const std::string& text) {
    const auto parts =
        find_match(replace_matches(text, "[ ,]", ""),
                   R"(^(-?)(?:(\d{1,9})[*×x])?(\d{1,15})(?:\^(\d{1,2}))?([-+]\d{1,9})?$)");
    if (!parts) return std::nullopt;
    const auto part = [&](size_t group, double fallback) {
        return (*parts)[group].empty() ? fallback : std::stod((*parts)[group]);
    };
    const double value =
        ((*parts)[1].empty() ? 1 : -1) * part(2, 1) * std::pow(part(3, 0), part(4, 1)) + part(5, 0);
    // Beyond this, doubles are not exact.
    if (!(std::abs(value) < 9e15)) return std::nullopt;
    return std::llround(value);
}

class Constraints {
public:
    Constraints(const std::string& text, const std::vector<std::string>& names) : names_(names) {
        const auto heading = find_match(text, R"((?m)^[ \t\[]*(Constraints|제한 ?(사항|조건)))");
        if (!heading) return;
        text_ = replace_matches(replace_all(text.substr(heading->end), "≤", "<="),
                                R"((?m)^[ \t]+|[ \t.]+$)", "");
        text_ =
            replace_matches(replace_matches(text_, "의 길이", ".length"), "의 (모든 )?원소", "[i]");
    }

    bool has_line(const std::string& pattern) const {
        return has_match(text_, "(?m)^(?:" + pattern + ")$");
    }

    /// `subject` is a pattern. A letter that stands for it, as in `n == nums.length`, counts too.
    std::optional<Range> range_of(const std::string& subject) const {
        std::string subjects = subject;
        const std::string equation =
            "(?m)^(?:([a-z]) == " + subject + "|" + subject + " == ([a-z]))$";
        for (const Match& alias : find_matches(text_, equation)) {
            if (std::ranges::count(names_, alias[1] + alias[2]) == 0)
                subjects += "|" + alias[1] + alias[2];
        }
        const auto line = find_match(text_, R"((?m)^([^<\n]+) (<=?) (?:[^<\n]+, )?(?:)" + subjects +
                                                R"()(?:, [^<\n]+)? (<=?) ([^<\n]+)$)");
        if (!line) return std::nullopt;
        return range_between((*line)[1], (*line)[2] == "<", (*line)[4], (*line)[3] == "<");
    }

    std::optional<Range> node_count() const {
        const auto line = find_match(
            text_,
            R"((?m)^The number of (?:the )?nodes in (?:the|each|both) [a-z ]*?(?:is|will be) in the range \[([^,\n]+), ([^\]\n]+)\]$)");
        return line ? range_between((*line)[1], false, (*line)[2], false) : std::nullopt;
    }

private:
    static std::optional<Range> range_between(const std::string& low, bool excludes_low,
                                              const std::string& high, bool excludes_high) {
        const auto least = constant_in(low);
        const auto most = constant_in(high);
        if (!least || !most) return std::nullopt;
        const Range range{*least + int{excludes_low}, *most - int{excludes_high}};
        return range.least <= range.most ? std::optional(range) : std::nullopt;
    }

    const std::vector<std::string>& names_;
    std::string text_;
};

}  // namespace

SuiteJson read_bounds(const std::string& statement_text, const DeclaredParameter& parameter,
                      const std::vector<std::string>& names) {
    const Constraints constraints(statement_text, names);
    const auto& [name, type] = parameter;
    const std::string item = R"(\[[a-z0]\])";
    const size_t levels = type.depth + (type.base == "string" || type.is_node() ? 1 : 0);
    SuiteJson bounds = SuiteJson::object();

    std::optional<Range> values;
    if (type.is_node()) values = constraints.range_of(R"([Nn]ode\.val)");
    if (type.base == "int" || type.base == "long")
        values =
            constraints.range_of(name + R"((?:\[[a-z]\]){)" + std::to_string(type.depth) + "}");
    if (values && (type.base == "long" || (std::in_range<int32_t>(values->least) &&
                                           std::in_range<int32_t>(values->most)))) {
        bounds["min"] = values->least;
        bounds["max"] = values->most;
    }
    const auto set_length = [&](const char* key, const std::optional<Range>& range) {
        if (range && range->least >= 0 && std::in_range<int32_t>(range->most))
            bounds[key] = {range->least, range->most};
    };
    if (levels > 0)
        set_length("length", type.is_node() && levels == 1
                                 ? constraints.node_count()
                                 : constraints.range_of(name + R"(\.length)"));
    if (levels > 1) set_length("inner_length", constraints.range_of(name + item + R"(\.length)"));

    const std::string subject = R"((?:\w+(?:\[i\])?(?:,| and|, and) )*)" + name + "(?:" + item +
                                R"()*(?:(?:,| and|, and) \w+(?:\[i\])?)*)";
    if ((type.base == "string" || type.base == "char") &&
        constraints.has_line(subject + " (?:only )?(?:consists?|contains?|is an?)(?: only)?(?: "
                                       "of)?(?: only)? lower-?case English letters?(?: only)?")) {
        bounds["alphabet"] = "abcdefghijklmnopqrstuvwxyz";
    }
    if (type.depth == 1 && !type.is_node()) {
        const std::string sorted = subject + " (?:is|are|both are) sorted in (?:an? )?";
        const bool is_strict = constraints.has_line(sorted + "strictly increasing order");
        if (is_strict || constraints.has_line(sorted + "(?:non-decreasing|ascending) order"))
            bounds["sorted"] = true;
        if (is_strict ||
            constraints.has_line(
                "All (?:the )?(?:integers|elements|values|numbers|strings) (?:of|in) " + name +
                " are (?:unique|distinct)"))
            bounds["distinct"] = true;
    }
    return bounds;
}

}  // namespace grader::importer
