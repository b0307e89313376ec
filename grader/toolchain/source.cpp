#include "toolchain/source.hpp"

#include <utility>

#include "submission/syntax.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"
#include "value/wire_format.hpp"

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
    return type.is_code(path) || (path.extension() == entry.extension() &&
                                  syntax_of(path).family != Syntax::Family::other);
}

}  // namespace

Source decode_files(ProgramFiles program, const LanguageSpec& spec,
                    const std::optional<std::string>& stated_encoding) {
    Source source{.path = program.entry,
                  .bytes = program.files.at(program.entry),
                  .files = std::move(program.files)};
    if (spec.id() == plugin_language || spec.id() == project_language) return source;
    for (auto& [path, bytes] : source.files) {
        const bool is_entry = path == source.path;
        if (!is_entry && !is_companion(path, source.path, spec.files)) continue;
        const std::string declared = spec.declares_encoding ? declared_encoding(bytes) : "";
        DecodedText decoded = declared.empty() ? decode_source(bytes, stated_encoding)
                                               : decode_declared(bytes, declared);
        const bool is_text = decoded.text.find('\0') == std::string::npos;
        if (!is_entry && !is_text) continue;
        if ((decoded.has_replacements || !is_text) &&
            (is_entry || source.encoding_remark.empty())) {
            const char* marked = marked_encoding_of(bytes);
            const std::string meant =
                declared.empty() ? stated_encoding.value_or("UTF-8") : declared;
            source.encoding_remark =
                path + " has bytes that are not " + (marked != nullptr ? marked : meant) +
                " text; save it as UTF-8, or name its encoding with --source-encoding";
        }
        if (declared.empty() && is_text) bytes = decoded.text;
        (is_entry ? source.text : source.companions[path]) = std::move(decoded.text);
    }
    return source;
}

Array companions_value(const Source& source) {
    Array parts{{source.path}};
    for (const auto& [path, text] : source.companions) parts.insert(parts.end(), {{path}, {text}});
    return parts;
}

std::string pack_files(const Files& files) {
    std::string packed;
    for (const auto& [path, bytes] : files) {
        wire::put_text(packed, wire::string, path);
        wire::put_text(packed, wire::string, bytes);
    }
    return packed;
}

Files unpack_files(std::string_view packed) {
    const auto next = [&] {
        char tag = 0;
        uint32_t size = 0;
        wire::take(packed, tag);
        wire::take(packed, size);
        return std::string(std::exchange(packed, packed.substr(size)).substr(0, size));
    };
    Files files;
    while (!packed.empty()) {
        const std::string path = next();
        files[path] = next();
    }
    return files;
}

void write_files(const fs::path& folder, const Files& files) {
    for (const auto& [path, bytes] : files) {
        write_file_and_folders(folder / path, bytes);
        fs::permissions(folder / path, fs::perms::owner_all);
    }
}

}  // namespace grader
