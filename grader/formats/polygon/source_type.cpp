#include "formats/polygon/source_type.hpp"

#include <re2/re2.h>

namespace grader {
namespace {

std::vector<std::string> cpp_flags(const std::string& type) {
    std::string year = type == "cpp.ms2017"                    ? "17"
                       : type == "cpp.g++" || type == "cpp.ms" ? "11"
                                                               : "20";
    RE2::PartialMatch(type, R"(\+\+(\d\d)\b)", &year);
    // C++20 is the usual standard, and only that has precompiled headers.
    if (year == "20") return {};
    return {"-std=gnu++" + year};
}

}  // namespace

SourceType polygon_source_type(const std::string& type) {
    if (type.starts_with("cpp.")) return {"cpp", cpp_flags(type)};
    if (type.starts_with("c.")) return {"c"};
    if (type == "pas.dpr") return {"pascal", {"-Mdelphi"}};
    if (type.starts_with("python.pypy3")) return {"pypy"};
    // These share an extension with a language that would fail their right programs.
    if (type == "python.2" || type.starts_with("python.pypy2")) return {"python2"};
    if (type == "pas.pascalabc") return {"pascalabc"};
    if (type == "v8.3") return {"d8"};
    return {};
}

}  // namespace grader
