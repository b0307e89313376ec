#include "stress/shrink_by_type.hpp"

#include <doctest/doctest.h>

#include "tests/support/values.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Shrinks for as long as the arguments' text holds `essential`.
std::string shrunk_keeping(const std::string& json, const std::string& essential) {
    Array arguments = value_of(json).get<Array>();
    for (Array before; before != arguments;) {
        before = arguments;
        shrink_by_type(before, [&](const Array& candidate) {
            const bool holds = contains(to_string(Value{candidate}), essential);
            if (holds) arguments = candidate;
            return holds;
        });
    }
    return to_string(Value{arguments});
}

TEST_CASE("shrinking by type keeps what matters, and the usual rules of inputs") {
    CHECK(shrunk_keeping("[[5, -9, 77, 3], -40, true, 9.75]", "77") == "[[77], -1, false, 1.0]");
    CHECK(shrunk_keeping(R"(["가나다라"])", "다") == R"(["다"])");
    CHECK(shrunk_keeping("[[[1, 2, 3], [4, 55, 6]]]", "], [55") == "[[[1], [55]]]");
}

}  // namespace
}  // namespace grader
