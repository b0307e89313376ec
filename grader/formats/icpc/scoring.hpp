#pragma once

#include <set>

#include "fields/fields.hpp"
#include "model/expectation.hpp"
#include "model/suite.hpp"

namespace grader {

/// Builds a package's score tree, folder by folder, from either version's settings.
class PackageScoring {
public:
    /// What `grading`, from problem.yaml, says of scores outranks every folder's own settings.
    PackageScoring(Standards& standards, bool declares_groups, const Fields& grading,
                   Faults& faults);

    void add_root(const Fields& settings);

    /// Returns the node that the folder's cases belong to, which may be `parent`.
    size_t add_folder(const std::string& name, size_t parent, const Fields& settings,
                      bool has_settings_file);

    /// A node below `parent` for one case, which is worth `max_score`.
    size_t add_part(const std::string& name, size_t parent, double max_score);

    bool ignores_sample() const { return ignores_sample_; }

    const std::string& name_of(size_t node) const { return tree_[node].name; }

    /// Gives the suite its tree, and each case the terms for a checker's score.
    void finish(Suite& suite);

private:
    struct LegacyScores {
        std::optional<double> accept_score = {};
        std::optional<double> reject_score = {};
        /// An infinite end is empty.
        std::optional<std::pair<std::optional<double>, std::optional<double>>> range = {};
    };

    Standards& standards_;
    bool declares_groups_;
    Faults& faults_;
    LegacyScores overall_scores_;
    std::optional<bool> overall_stop_;
    ScoreTree tree_;
    bool ignores_sample_ = false;
    /// By node, as they are passed down, whichever grader takes them.
    std::map<std::string, std::vector<std::string>> grader_flags_;
    std::set<size_t> parts_;

    /// Only the legacy keys give free scores.
    bool is_legacy() const { return standards_.has_free_scores; }
    static LegacyScores read_legacy_scores(const Fields& settings);
    bool is_group(const std::string& name, size_t parent, const Fields& settings,
                  bool has_settings_file) const;
    void warn_if_unscored(const Fields& settings) const;
    void read_on_reject(ScoreNode& node, const Fields& settings) const;
    void read_legacy(ScoreNode& node, const Fields& settings);
    void read_grader_flags(ScoreNode& node, const Fields& settings);
    void read_current(ScoreNode& node, const Fields& settings) const;
    void share_out(const std::vector<size_t>& case_counts);
};

}  // namespace grader
