#include <doctest/doctest.h>
#include <spdlog/spdlog.h>

#include "formats/data_files.hpp"
#include "tests/fuzz/targets.hpp"

namespace grader {
namespace {

TEST_CASE("the fuzzers' kept inputs break no parser") {
    spdlog::set_level(spdlog::level::err);
    for (const auto& target : fuzz_targets()) {
        const std::vector<fs::path> inputs =
            list_folder(fs::path(GRADER_FIXTURES) / "fuzz" / target.first);
        CHECK_FALSE(inputs.empty());
        for (const fs::path& input : inputs) {
            CAPTURE(input);
            CHECK_NOTHROW(target.second(read_own_file(input)));
        }
    }
}

}  // namespace
}  // namespace grader
