#pragma once

#include "suite/suite.hpp"
#include "suite/yaml_fields.hpp"

namespace grader {

/// Builds a package's score tree, folder by folder, from either version's settings.
class PackageScoring {
public:
    PackageScoring(Package& package, Faults& faults) : package_(package), faults_(faults) {}

    void add_root(const YamlFields& settings);

    /// Returns the node that the folder's cases belong to, which may be `parent`.
    size_t add_folder(const std::string& name, size_t parent, const YamlFields& settings);

    const std::string& name_of(size_t node) const { return tree_[node].name; }

    /// Gives the suite its tree, and each case the terms for a checker's score.
    void finish(Suite& suite);

private:
    Package& package_;
    Faults& faults_;
    ScoreTree tree_;
    bool ignores_sample_ = false;

    void read_legacy(ScoreNode& node, const YamlFields& settings);
    void read_current(ScoreNode& node, const YamlFields& settings) const;
    void share_out(const std::vector<size_t>& case_counts);
};

}  // namespace grader
