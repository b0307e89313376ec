#include <doctest/doctest.h>

#include "check/output.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool has_rounding_hint(std::string_view answer, std::string_view output,
                       const OutputCheck& check = {}) {
    const Opinion opinion = compare_output(ByteSource(answer), ByteSource(output), check);
    REQUIRE(opinion.kind == Opinion::Kind::wrong);
    return contains(opinion.message, "only by rounding");
}

TEST_CASE("numbers that agree to ten digits get a hint, in every comparison of whole outputs") {
    for (const OutputCheck& check :
         {OutputCheck(), comparison_named("lines"), comparison_named("exact"),
          OutputCheck{TokensByLine(), {}, "", "a tolerance"}}) {
        CHECK(has_rounding_hint("x 0.3333333333333333\n", "x 0.3333333333\n", check));
        CHECK(has_rounding_hint("3\n", "3.0\n", check));
        CHECK_FALSE(has_rounding_hint("0.3333333333333333\n", "0.3334\n", check));
        CHECK_FALSE(has_rounding_hint("1000000000000\n", "1000000000001\n", check));
        CHECK_FALSE(has_rounding_hint("1 0.5\n", "2 0.50\n", check));
    }
    CHECK_FALSE(has_rounding_hint("0.3333333333333333", "0.3333333333",
                                  comparison_named("tokens", {"float_tolerance", "1e-14"})));
}

}  // namespace
}  // namespace grader
