#include "model/suite.hpp"

#include <algorithm>

#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::string case_name_hint(const Suite& suite, const std::string& wanted) {
    std::vector<std::string> names;
    for (const Case& test : suite.cases) {
        if (test.name.ends_with("/" + wanted)) return "; did you mean \"" + test.name + "\"?";
        names.push_back(test.name);
    }
    const auto nearest = nearest_word(wanted, names);
    return nearest ? "; did you mean \"" + *nearest + "\"?"
                   : "; the first case is \"" + names.at(0) + "\"";
}

}  // namespace

void score_each_test(Suite& suite) {
    std::vector<double> sums(suite.groups.size());
    for (const Case& test : suite.cases) sums[test.group] += test.points.value_or(1);
    for (Case& test : suite.cases) {
        const double sum = sums[test.group];
        const double scale = sum > 0 ? suite.groups[test.group].points.value_or(sum) / sum : 0;
        test.points = test.points.value_or(1) * scale;
    }
    suite.score_tree = {{.name = "all tests"}};
    for (size_t index = 0; index < sums.size(); ++index) {
        const Group& group = suite.groups[index];
        ScoreNode& node = suite.score_tree.emplace_back(ScoreNode{.name = group.name});
        if (group.scoring != Scoring::all) continue;
        node.sum = ScoreNode::Sum::pass_fail;
        node.max_score = group.points.value_or(sums[index]);
    }
}

void filter_cases(Suite& suite, const std::string& pattern) {
    const auto is_left_out = [&](const Case& test) { return !name_matches(pattern, test.name); };
    if (std::all_of(suite.cases.begin(), suite.cases.end(), is_left_out)) {
        throw InputError("no case matches \"" + pattern + "\"" + case_name_hint(suite, pattern));
    }
    std::erase_if(suite.cases, is_left_out);
}

const Case& find_case(const Suite& suite, const std::string& name) {
    for (const Case& test : suite.cases) {
        if (test.name == name) return test;
    }
    throw InputError("no case is named \"" + name + "\"" + case_name_hint(suite, name));
}

}  // namespace grader
