#include "toolchain/compiling/sanitizers.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "text/strings.hpp"

namespace grader {
namespace {

/// All zeros where the bytes end too soon.
template <class Record>
Record record_at(std::string_view bytes, uint64_t start, uint64_t index = 0) {
    Record record{};
    if (start <= bytes.size() && index < (bytes.size() - start) / sizeof record)
        std::memcpy(&record, bytes.data() + start + index * sizeof record, sizeof record);
    return record;
}

std::string_view contents_of(const Elf64_Shdr& section, std::string_view bytes) {
    return bytes.substr(std::min<uint64_t>(section.sh_offset, bytes.size()), section.sh_size);
}

}  // namespace

bool asks_for_sanitizer(std::string_view text, std::string_view name) {
    constexpr std::string_view option = "-fsanitize=";
    for (size_t at = text.find(option); at != std::string_view::npos; at = text.find(option)) {
        text.remove_prefix(at + option.size());
        if (contains(text.substr(0, text.find_first_of(" \t\n")), name)) return true;
    }
    return false;
}

bool asks_for_leak_check(std::string_view text) {
    return asks_for_sanitizer(text, "leak") && asks_for_sanitizer(text, "address");
}

Words sanitizers_needed_by(std::string_view executable) {
    if (!executable.starts_with(ELFMAG)) return {};
    const auto header = record_at<Elf64_Ehdr>(executable, 0);
    for (size_t index = 0; index < header.e_shnum; ++index) {
        const auto section = record_at<Elf64_Shdr>(executable, header.e_shoff, index);
        if (section.sh_type != SHT_DYNAMIC) continue;
        const std::string_view entries = contents_of(section, executable);
        const std::string_view names = contents_of(
            record_at<Elf64_Shdr>(executable, header.e_shoff, section.sh_link), executable);
        Words needed;
        for (size_t at = 0; at < entries.size(); at += sizeof(Elf64_Dyn)) {
            const auto entry = record_at<Elf64_Dyn>(entries, at);
            if (entry.d_tag != DT_NEEDED || entry.d_un.d_val >= names.size()) continue;
            for (const std::string name : {"asan", "lsan", "tsan", "ubsan"}) {
                if (names.substr(entry.d_un.d_val).starts_with("lib" + name + ".so"))
                    needed.push_back(name);
            }
        }
        return needed;
    }
    return {};
}

void allow_for_sanitizer(LaunchPlan& plan, const RunnerSettings& settings) {
    // It reserves terabytes, and keeps margins and a shadow beside all that the solution uses.
    constexpr uint64_t sanitizer_bytes = 64 * mebibyte;
    plan.command.address_space_bytes.reset();
    plan.max_resident_bytes = 3 * settings.bounds.memory_bytes + sanitizer_bytes;
    plan.report_marks = {"ERROR: AddressSanitizer", "ERROR: memory leak", ": runtime error: "};
}

}  // namespace grader
