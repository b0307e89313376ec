// libFuzzer's way in. GRADER_FUZZ_TARGET names the target.

#include <spdlog/spdlog.h>

#include "os/machine.hpp"
#include "tests/fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the library's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const grader::FuzzTarget target =
        grader::fuzz_targets().at(grader::environment_variable("GRADER_FUZZ_TARGET").value());
    spdlog::set_level(spdlog::level::off);
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
