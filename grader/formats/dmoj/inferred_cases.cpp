#include "formats/dmoj/inferred_cases.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <utility>

#include "text/strings.hpp"

namespace grader {
namespace {

PlaceKey place_key(const std::string& text) {
    unsigned long long number = 0;
    if (RE2::FullMatch(text, R"((\d{1,18}))", &number)) return number;
    return text;
}

void place_files(const std::vector<std::string>& names, const Fields& formats, bool are_inputs,
                 std::map<PlaceKey, InferredEntry>& entries) {
    const char* key = are_inputs ? "input_format" : "output_format";
    const std::string mark = are_inputs ? "in" : "out";
    const auto stated = formats.text(key);
    // The last number in a name is the case's, and one before it the batch's.
    const RE2 pattern(
        "(?i)" + stated.value_or(R"(.*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$)"),
        RE2::Quiet);
    if (!pattern.ok()) return formats.fault(key, "is not supported: " + pattern.error());
    const std::map<std::string, int>& groups = pattern.NamedCapturingGroups();
    if (!groups.contains("case")) return formats.fault(key, "has no group (?P<case>...)");
    std::vector<re2::StringPiece> parts(static_cast<size_t>(pattern.NumberOfCapturingGroups()) + 1);
    const auto part = [&](const char* group) {
        return groups.contains(group) ? std::string(parts.at(static_cast<size_t>(groups.at(group))))
                                      : std::string();
    };
    for (const std::string& name : names) {
        const std::string plain = in_lowercase(name);
        if (!stated && !plain.starts_with(mark) && !contains(plain, "." + mark)) continue;
        if (!pattern.Match(name, 0, name.size(), RE2::ANCHOR_START, parts.data(),
                           static_cast<int>(parts.size())))
            continue;
        InferredEntry& entry = entries[place_key(part(part("batch").empty() ? "case" : "batch"))];
        entry.is_batch = entry.is_batch || !part("batch").empty();
        InferredEntry::Pair& pair = entry.cases[place_key(part("case"))];
        const auto earlier = std::exchange(are_inputs ? pair.input : pair.answer, name);
        if (earlier)
            formats.warn(key,
                         fmt::format("passed over {}: {} has the same number", *earlier, name));
    }
}

}  // namespace

std::map<PlaceKey, InferredEntry> infer_dmoj_cases(const std::vector<std::string>& file_names,
                                                   const Fields& formats) {
    std::map<PlaceKey, InferredEntry> placed;
    for (const bool are_inputs : {true, false})
        place_files(file_names, formats, are_inputs, placed);
    return placed;
}

}  // namespace grader
