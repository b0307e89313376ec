#include "toolchain/packed_files.hpp"

#include <utility>

#include "value/wire_format.hpp"

namespace grader {

Array companions_value(const SourceSet& sources) {
    Array parts{{sources.entry}};
    for (const std::string& path : sources.companions())
        parts.insert(parts.end(), {{path}, {sources.text_of(path)}});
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
