#include "toolchain/set_up/stand_ins.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "submission/syntax.hpp"
#include "text/strings.hpp"
#include "toolchain/set_up/build_text.hpp"

namespace grader {
namespace {

void add_if_free(Files& files, const fs::path& named, const std::string& text) {
    static const RE2 plain_name(R"(\w[\w./-]{0,199})");
    const std::string path = named.lexically_normal();
    const auto clashes = [&](const auto& file) {
        return is_within(path, file.first) || is_within(file.first, path);
    };
    if (RE2::FullMatch(path, plain_name) && !path.ends_with('/') &&
        std::ranges::none_of(files, clashes))
        files[path] = text;
}

}  // namespace

std::string stand_in_for(const fs::path& file) {
    const bool is_header = file.extension().string().starts_with(".h");
    if (syntax_of(file).family != "c" || is_header) return {};
    return "__attribute__((weak)) int main(void) { return 0; }\n";
}

void add_stand_ins(Files& files, std::string_view text, const FileType& type) {
    for (const std::string& word : words_in(text)) {
        fs::path path = replace_all(word, "*", "stand_in");
        if (path.extension() == ".o" && !type.extensions.empty())
            path.replace_extension(type.extensions[0]);
        if (!syntax_of(path).family.empty()) add_if_free(files, path, stand_in_for(path));
    }
}

void add_stand_in_programs(Files& files, std::string_view text) {
    for (const fs::path path : words_in(text)) {
        if (path.string().starts_with("./") &&
            (!path.has_extension() || path.extension() == ".out"))
            add_if_free(files, path, "#!/bin/sh\n");
    }
}

}  // namespace grader
