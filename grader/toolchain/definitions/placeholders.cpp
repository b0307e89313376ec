#include "toolchain/definitions/placeholders.hpp"

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

namespace grader {
namespace {

/// Calls `on_text` and `on_name` for the parts of `word`, in order.
template <class OnText, class OnName>
void split_at_placeholders(std::string_view word, const OnText& on_text, const OnName& on_name) {
    for (size_t open = word.find('{'); open != std::string_view::npos; open = word.find('{')) {
        on_text(word.substr(0, open));
        word.remove_prefix(open);
        const size_t braces = word.starts_with("{{") ? 2 : 1;
        const size_t end =
            std::min(word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", braces), word.size());
        const bool is_name = end > braces && word.substr(end).starts_with(std::string(braces, '}'));
        if (is_name && braces == 1) {
            on_name(std::string(word.substr(1, end - 1)));
        } else {
            on_text(is_name ? word.substr(1, end) : "{");
        }
        word.remove_prefix(is_name ? end + braces : 1);
    }
    on_text(word);
}

}  // namespace

std::vector<std::string> placeholders_in(const std::string& word) {
    std::vector<std::string> names;
    split_at_placeholders(
        word, [](std::string_view) {}, [&](const std::string& name) { names.push_back(name); });
    return names;
}

bool mentions(const Words& words, const std::string& name) {
    return std::ranges::any_of(words, [&](const std::string& word) {
        return std::ranges::count(placeholders_in(word), name) > 0;
    });
}

bool names_source(const std::string& word) {
    return mentions({word}, "sources") || mentions({word}, "main");
}

std::string without_placeholders(const std::string& text) {
    static const RE2 name(R"(\{[a-z_]+\})");
    std::string escaped = text;
    RE2::GlobalReplace(&escaped, name, R"({\0})");
    return escaped;
}

Words fill_in(const Words& words, const PlaceholderValues& values) {
    Words filled;
    for (const std::string& word : words) {
        Words variants{""};
        const auto add_text = [&](std::string_view text) {
            for (std::string& variant : variants) variant += text;
        };
        split_at_placeholders(word, add_text, [&](const std::string& name) {
            Words longer;
            for (const std::string& value : values(name)) {
                for (const std::string& variant : variants) longer.push_back(variant + value);
            }
            variants = std::move(longer);
        });
        filled.insert(filled.end(), variants.begin(), variants.end());
    }
    return filled;
}

std::map<std::string, Words> memory_placeholders(uint64_t bytes, const ToolchainSpec& toolchain) {
    const uint64_t heap_bytes = bytes + static_cast<uint64_t>(toolchain.garbage_mb) * mebibyte;
    return {{"memory_mb", {std::to_string(bytes / mebibyte)}},
            {"memory_hex", {fmt::format("{:X}", bytes)}},
            {"heap_mb", {std::to_string(heap_bytes / mebibyte)}},
            {"heap_hex", {fmt::format("{:X}", heap_bytes)}}};
}

}  // namespace grader
