// The checkers, interactors and generators that a DMOJ problem's init.yml names.
#pragma once

#include "fields/fields.hpp"
#include "formats/origin.hpp"
#include "model/suite.hpp"

namespace grader {

/// That of the key "checker" in `owner`; the standard one if there is none. One that is not built
/// in joins `bridged`.
OutputCheck read_dmoj_checker(const Fields& owner, const Origin& origin,
                              std::vector<Checker>& bridged);

/// `settings` are those of a bridged checker, or of the key "interactive".
Checker read_bridged_program(const Fields& settings, bool is_interactive, const Origin& origin);

/// That of the key "generator" in `owner`.
Helper read_dmoj_generator(const Fields& owner, const Origin& origin);

}  // namespace grader
