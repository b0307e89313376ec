// The members of a whole program's case, and those of its suite that every case inherits.
#pragma once

#include "fields/fields.hpp"
#include "model/suite.hpp"

namespace grader {

/// `compare` and `flags`, of a suite or of one case. Those that are absent are as in `inherited`.
CaseTerms read_comparison_terms(const Fields& owner, const Task& task, CaseTerms inherited);

/// Gives `shared` itself where the case adds nothing. Files are relative to `folder`. Notes in
/// `task` what the case needs of a working folder.
std::shared_ptr<const CaseTerms> read_case_terms(const Fields& test,
                                                 const std::shared_ptr<const CaseTerms>& shared,
                                                 const fs::path& folder, Task& task);

/// Adds the members for what `terms` say beyond `shared`. Paths are written as seen from `folder`.
void describe_terms(OrderedJson& owner, const CaseTerms& terms, const CaseTerms& shared,
                    const fs::path& folder);

}  // namespace grader
