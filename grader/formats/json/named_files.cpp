#include "formats/json/named_files.hpp"

#include "os/byte_source.hpp"
#include "text/strings.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

std::string add_joining_files(const std::string& written, const KindSource& source, Files& files) {
    fs::path name = fs::path(written).lexically_normal();
    if (!name.has_filename()) name = name.parent_path();
    const SourceSet program = read_program(source.folder / name);
    // One from elsewhere keeps only its own name.
    if (!is_inner_path(name.native())) name = fs::canonical(source.folder / name).filename();
    if (program.files.empty())
        throw InputError(program.path.string() + ": the folder holds no files");
    for (const auto& [inner, bytes] : program.files) {
        files[program.is_folder ? name / inner : name] = bytes;
        source.file.named_files.push_back(program.is_folder ? program.path / inner : program.path);
    }
    return name;
}

/// A file by its contents. Those of a folder may be too many to read for each run.
std::string digest_of_library(const fs::path& library) {
    if (!is_existing_folder(library)) return digest_of(ByteSource::open(library));
    std::vector<std::string> entries;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(library, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code is_no_file;
        const uintmax_t size = entry->file_size(is_no_file);
        if (!is_no_file && !contains(entry->path().native(), "/__pycache__/"))
            entries.push_back(entry->path().native().substr(library.native().size()) +
                              std::to_string(size));
    }
    if (error) throw_unreadable(library.string(), error.value());
    std::ranges::sort(entries);
    return digest_of(join(entries, "\n"));
}

}  // namespace

std::vector<std::string> read_joining_files(const Fields& owner, const std::string& key,
                                            const KindSource& source, Files& files) {
    std::vector<std::string> paths;
    for (const std::string& written : owner.texts(key))
        owner.attempt(key, [&] { paths.push_back(add_joining_files(written, source, files)); });
    return paths;
}

Libraries read_libraries(const Fields& suite, const fs::path& folder) {
    Libraries libraries;
    for (const std::string& written : suite.texts("libraries")) {
        const fs::path base = glob_escape(fs::absolute(folder.empty() ? "." : folder).native());
        const std::vector<fs::path> found = path_exists(folder / written)
                                                ? std::vector{folder / written}
                                                : paths_matching(base / written);
        if (found.empty()) suite.fault("libraries", "no file or folder matches " + written);
        for (const fs::path& path : found) {
            suite.attempt("libraries", [&] {
                require_usable(path, {});
                const fs::path real = fs::canonical(path);
                if (is_within(real_path_or_empty(folder.empty() ? "." : folder), real))
                    throw InputError(written +
                                     " holds the suite itself, which is closed to solutions");
                if (contains(real.native(), ":"))
                    throw InputError(real.string() + ": no search path can hold a colon");
                libraries.paths.push_back(real);
                libraries.digest = digest_of(libraries.digest + digest_of_library(real));
            });
        }
    }
    return libraries;
}

}  // namespace grader
