#include "suite/package_scoring.hpp"

#include <algorithm>

#include "text/numbers.hpp"

namespace grader {
namespace {

const std::map<std::string, ScoreNode::Sum>& sums_by_name() {
    using enum ScoreNode::Sum;
    static const std::map<std::string, ScoreNode::Sum> sums{
        {"sum", sum}, {"avg", avg}, {"min", min}, {"max", max}, {"pass-fail", pass_fail}};
    return sums;
}

}  // namespace

void PackageScoring::add_root(const YamlFields& settings) {
    ScoreNode& root = tree_.emplace_back(
        ScoreNode{.name = "data", .stops_at_rejection = package_.has_legacy_scoring});
    if (package_.has_legacy_scoring) read_legacy(root, settings);
}

size_t PackageScoring::add_folder(const std::string& name, size_t parent,
                                  const YamlFields& settings) {
    const bool is_deep =
        std::count(name.begin(), name.end(), '/') > (name.starts_with("sample") ? 0 : 1);
    if (!package_.has_legacy_scoring && is_deep && settings.keys().empty()) return parent;

    // Only the legacy format passes settings down.
    ScoreNode node = package_.has_legacy_scoring ? tree_[parent] : ScoreNode();
    node.name = name;
    node.parent = parent;
    node.max_score.reset();
    node.counts = name != "sample" || (package_.has_legacy_scoring && !ignores_sample_);
    if (package_.has_legacy_scoring) read_legacy(node, settings);
    if (!package_.has_legacy_scoring) read_current(node, settings);
    tree_.push_back(std::move(node));
    return tree_.size() - 1;
}

void PackageScoring::read_legacy(ScoreNode& node, const YamlFields& settings) {
    const bool is_root = node.name == "data";
    if (const auto on_reject = settings.choice("on_reject", {"break", "continue"}))
        node.stops_at_rejection = on_reject == "break";
    node.accept_score =
        settings.number("accept_score", -largest_score, largest_score).value_or(node.accept_score);
    node.reject_score =
        settings.number("reject_score", -largest_score, largest_score).value_or(node.reject_score);
    if (const auto range = settings.words("range"); range && range->size() != 2) {
        settings.fault("range", "must be two numbers");
    } else if (range) {
        node.max_score = parse_decimal(range->back());
        if (is_root)
            package_.best_score =
                parse_decimal(package_.seeks_least_score ? range->front() : range->back());
    }
    const auto flags = settings.words("grader_flags");
    if (!flags || settings.text("grading") == "custom") return;
    node.sum = ScoreNode::Sum::sum;
    bool always_accepts = false;
    bool accepts_on_any = false;
    for (const std::string& flag : *flags) {
        if (sums_by_name().contains(flag)) {
            node.sum = sums_by_name().at(flag);
        } else if (flag == "always_accept" || flag == "worst_error" || flag == "first_error") {
            always_accepts = flag == "always_accept";
        } else if (flag == "accept_if_any_accepted") {
            accepts_on_any = true;
        } else if (flag == "ignore_sample") {
            ignores_sample_ = ignores_sample_ || is_root;
        } else {
            settings.fault("grader_flags", "unknown flag \"" + flag + "\"");
        }
    }
    node.needs = always_accepts   ? ScoreNode::Needs::none
                 : accepts_on_any ? ScoreNode::Needs::any
                                  : ScoreNode::Needs::all;
}

void PackageScoring::read_current(ScoreNode& node, const YamlFields& settings) const {
    // The drafts of 2023-07 keep these under one key, with shorter names.
    const bool is_draft = settings.has("scoring");
    const YamlFields fields = is_draft ? settings.map("scoring") : settings;
    const bool is_secret = node.name == "secret";
    const std::string sum =
        fields.choice(is_draft ? "aggregation" : "score_aggregation", {"pass-fail", "sum", "min"})
            .value_or(is_secret ? "sum" : "pass-fail");
    node.sum = sums_by_name().at(sum);
    const char* most = is_draft && !fields.has("max_score") ? "score" : "max_score";
    if (fields.text(most) != "unbounded") node.max_score = fields.number(most, 0, largest_score);
    if (is_secret && !fields.has(most)) node.max_score = 100;
    for (const char* key : {"require_pass", "require-pass"}) {
        for (const std::string& name : fields.words(key).value_or(std::vector<std::string>())) {
            const bool is_earlier =
                std::any_of(tree_.begin(), tree_.end(),
                            [&](const ScoreNode& other) { return other.name == name; });
            if (is_earlier) node.prerequisites.push_back(name);
            if (!is_earlier && name != "sample")
                fields.fault(key, "\"" + name + "\" is no earlier group");
        }
    }
}

/// Parts with no maximum of their own share what their parent has left.
void PackageScoring::share_out(const std::vector<size_t>& case_counts) {
    for (size_t index = 1; index < tree_.size(); ++index) {
        ScoreNode& node = tree_[index];
        if (!node.max_score && node.sum == ScoreNode::Sum::pass_fail &&
            node.name.starts_with("secret"))
            faults_.add("data/" + node.name + ": a pass-fail group needs a max_score");
        node.accept_score = 0;
        if (!node.max_score) continue;
        double left = *node.max_score;
        std::vector<ScoreNode*> open;
        for (ScoreNode& child : tree_) {
            if (child.parent == index && !child.max_score) open.push_back(&child);
            if (child.parent == index) left -= child.max_score.value_or(0);
        }
        const bool is_sum = node.sum == ScoreNode::Sum::sum;
        if (is_sum && left < -1e-9)
            faults_.add("data/" + node.name + ": its groups are worth more than its max_score");
        const auto parts =
            static_cast<double>(std::max<size_t>(1, case_counts[index] + open.size()));
        node.accept_score = is_sum ? left / parts : *node.max_score;
        for (ScoreNode* child : open) child->max_score = node.accept_score;
    }
}

void PackageScoring::finish(Suite& suite) {
    std::map<std::string, size_t> index_of_node;
    for (size_t index = 0; index < tree_.size(); ++index) index_of_node[tree_[index].name] = index;
    const auto node_of = [&](const Case& test) {
        return index_of_node.at(suite.groups[test.group].name);
    };
    std::vector<size_t> case_counts(tree_.size());
    for (const Case& test : suite.cases) ++case_counts[node_of(test)];
    if (!package_.has_legacy_scoring) share_out(case_counts);

    for (Case& test : suite.cases) {
        const ScoreNode& node = tree_[node_of(test)];
        CaseTerms terms = *test.terms;
        terms.takes_score = package_.has_legacy_scoring || node.sum != ScoreNode::Sum::pass_fail;
        terms.needs_score = terms.takes_score && !package_.has_legacy_scoring && !node.max_score;
        if (terms.takes_score && !package_.has_legacy_scoring && node.max_score)
            terms.max_score = node.accept_score;
        if (terms.needs_score && suite.task.checkers.empty())
            return faults_.add("data/" + node.name +
                               ": an unbounded score needs an output validator to give it");
        test.terms = std::make_shared<CaseTerms>(std::move(terms));
    }
    suite.score_tree = std::move(tree_);
}

}  // namespace grader
