#pragma once

#include <array>
#include <string_view>

namespace grader {

enum class Verdict { AC, WA, TLE, MLE, OLE, RE, CE, JE, SKIP };

constexpr std::array<std::string_view, 9> verdict_codes{"AC", "WA", "TLE", "MLE", "OLE",
                                                        "RE", "CE", "JE",  "SKIP"};

constexpr std::string_view code_of(Verdict verdict) {
    return verdict_codes.at(static_cast<size_t>(verdict));
}

constexpr std::string_view meaning_of(Verdict verdict) {
    constexpr std::array<std::string_view, 9> meanings{"accepted",
                                                       "wrong answer",
                                                       "time limit exceeded",
                                                       "memory limit exceeded",
                                                       "output limit exceeded",
                                                       "run-time error",
                                                       "compile error",
                                                       "judge error",
                                                       "skipped"};
    return meanings.at(static_cast<size_t>(verdict));
}

/// Whether the solution is to blame.
constexpr bool is_failure(Verdict verdict) {
    return verdict != Verdict::AC && verdict != Verdict::JE && verdict != Verdict::SKIP;
}

/// Why a whole solution is SKIP: its language cannot be judged, or nothing was handed in.
enum class SkipReason { language, missing };

constexpr std::string_view name_of(SkipReason reason) {
    return reason == SkipReason::missing ? "missing" : "language";
}

}  // namespace grader
