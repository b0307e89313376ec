#pragma once

#include "engine/toolchains.hpp"

namespace grader {

struct SelfTest {
    enum class Kind { passed, not_installed, failed };

    Kind kind = Kind::passed;
    /// The toolchain's version, or what is wrong and what to do about it.
    std::string detail;
};

/// Judges a language's known solutions through the same path as any other. Where one fails because
/// the sandbox closes a folder, it finds out which.
SelfTest run_self_test(const LanguageSpec& language, const LanguageTable& languages,
                       const EngineOptions& options);

}  // namespace grader
