#pragma once

#include "os/fd.hpp"
#include "sandbox/inside/plan.hpp"
#include "sandbox/profile.hpp"

namespace grader {

/// The warden's rules, and then Landlock's if it is there. They grant `profile`, the
/// system's shared libraries and /dev/null, and no more. `secrets`, which are canonical and sorted,
/// stay closed even where they lie below a readable folder.
std::vector<Fd> build_file_rules(bool has_landlock, const SandboxProfile& profile,
                                 const std::vector<fs::path>& secrets);

}  // namespace grader
