#include "submission/source_set.hpp"

#include <algorithm>

#include "submission/syntax.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

/// As in "# -*- coding: cp949 -*-", among the first two lines and before any code. Empty for
/// UTF-8, because editors that save in another encoding leave that standing.
std::string declared_encoding(std::string_view bytes) {
    for (int number = 1; number <= 2; ++number) {
        const std::string_view whole = bytes.substr(0, bytes.find('\n'));
        bytes.remove_prefix(std::min(whole.size() + 1, bytes.size()));
        const std::string line = in_lowercase(std::string(trim(whole)));
        if (!line.empty() && !line.starts_with('#')) break;
        const size_t word = std::min(line.find("coding:"), line.find("coding="));
        if (word == std::string::npos) continue;
        std::string name(trim(line.substr(word + std::string_view("coding:").size())));
        name = name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_."));
        return name.starts_with("utf") ? "" : name;
    }
    return {};
}

/// Its language reads such a file by itself, and knows more names of encodings than we do.
DecodedText decode_declared(std::string_view bytes, const std::string& encoding) {
    if (!is_known_encoding(encoding)) return {to_valid_utf8(bytes)};
    DecodedText decoded = decode_as(bytes, encoding);
    return decoded.has_replacements && is_valid_utf8(bytes) ? DecodedText{std::string(bytes)}
                                                            : decoded;
}

bool is_companion(const fs::path& path, const fs::path& entry, const FileType& type) {
    // With --language, sources may have another language's extension.
    return type.is_code(path) ||
           (path.extension() == entry.extension() && !syntax_of(path).family.empty());
}

enum class Nearness { beside, below, elsewhere };

Nearness nearness_of(const fs::path& file, const fs::path& entry) {
    if (file.parent_path() == entry.parent_path()) return Nearness::beside;
    return is_within(file, entry.parent_path()) ? Nearness::below : Nearness::elsewhere;
}

}  // namespace

void SourceSet::decode(const FileType& type, const std::optional<std::string>& stated_encoding) {
    if (type.language == plugin_language || type.language == project_language) return;
    for (auto& [file, bytes] : files) {
        const bool is_entry = file == entry;
        if (!is_entry && !is_companion(file, entry, type)) continue;
        const std::string declared = type.declares_encoding ? declared_encoding(bytes) : "";
        DecodedText decoded = declared.empty() ? decode_source(bytes, stated_encoding)
                                               : decode_declared(bytes, declared);
        const bool is_text = decoded.text.find('\0') == std::string::npos;
        if (!is_entry && !is_text) continue;
        if ((decoded.has_replacements || !is_text) && (is_entry || encoding_remark.empty())) {
            const char* marked = marked_encoding_of(bytes);
            const std::string meant =
                declared.empty() ? stated_encoding.value_or("UTF-8") : declared;
            encoding_remark =
                file + " has bytes that are not " + (marked != nullptr ? marked : meant) +
                " text; save it as UTF-8, or name its encoding with --source-encoding";
        }
        code.insert(file);
        (declared.empty() && is_text ? bytes : recoded[file]) = std::move(decoded.text);
    }
}

const std::string& SourceSet::text_of(const std::string& file) const {
    return (recoded.contains(file) ? recoded : files).at(file);
}

std::vector<std::string> SourceSet::companions() const {
    std::vector<std::string> others(code.begin(), code.end());
    std::erase(others, entry);
    return others;
}

std::vector<std::vector<std::string>> SourceSet::widenings() const {
    std::vector<std::string> taken = companions();
    std::erase_if(taken, [&](const fs::path& file) {
        return lowercase_extension(file) != lowercase_extension(entry) &&
               (syntax_of(file).family != syntax_of(entry).family || !is_compiled_alone(file));
    });
    std::vector<std::vector<std::string>> lists(1);
    for (const Nearness reach : {Nearness::beside, Nearness::below, Nearness::elsewhere}) {
        std::vector<std::string> list = taken;
        std::erase_if(list, [&](const fs::path& file) { return nearness_of(file, entry) > reach; });
        if (list != lists.back()) lists.push_back(std::move(list));
    }
    return lists;
}

std::vector<std::string> SourceSet::other_sources() const {
    std::vector<std::string> all = widenings().back();
    std::ranges::stable_sort(all, {},
                             [&](const fs::path& file) { return nearness_of(file, entry); });
    return all;
}

std::string digest_of(const SourceSet& sources) {
    std::string digest = sources.entry;
    for (const auto& [path, bytes] : sources.files)
        digest = digest_of_fields({{"before", digest}, {"path", path}, {"bytes", bytes}});
    return digest;
}

}  // namespace grader
