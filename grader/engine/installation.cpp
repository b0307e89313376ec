#include "engine/installation.hpp"

#include <link.h>

#include <set>
#include <span>

#include "value/digest.hpp"

namespace grader {
namespace {

/// The notes of the running program. One is its build id, which the linker made of all its code.
std::string program_notes() {
    std::string notes;
    const auto read_first = [](dl_phdr_info* program, size_t /*size*/, void* text) {
        for (const ElfW(Phdr) & segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
            if (segment.p_type != PT_NOTE) continue;
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
            const auto* start = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
            static_cast<std::string*>(text)->append(start, segment.p_memsz);
        }
        return 1;
    };
    ::dl_iterate_phdr(read_first, &notes);
    return notes;
}

}  // namespace

const Installation& own_installation() {
    static const Installation own{fs::canonical("/proc/self/exe").parent_path().parent_path()};
    return own;
}

const char* grader_version() {
    return GRADER_VERSION;
}

std::string Installation::build_digest() const {
    // These give no verdict, or are made anew on each host.
    static const std::set<fs::path> passed_over{"assignment", "html",    "precompiled",
                                                "shell",      "solvers", "__pycache__"};
    std::set<fs::path> files;
    for (fs::recursive_directory_iterator entry(runtime_folder()), end; entry != end; ++entry) {
        if (passed_over.contains(entry->path().filename())) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
            files.insert(entry->path());
        }
    }
    std::string runtime;
    for (const fs::path& file : files)
        runtime +=
            file.lexically_relative(runtime_folder()).native() + digest_of(ByteSource::open(file));
    return digest_of_fields({{"program", program_notes()},
                             {"size", std::to_string(fs::file_size("/proc/self/exe"))},
                             {"version", grader_version()},
                             {"runtime", runtime}});
}

std::map<std::string, fs::path> Installation::bundled_solvers(std::string_view problem) const {
    std::map<std::string, fs::path> solvers;
    std::error_code none;
    for (const auto& entry : fs::directory_iterator(runtime_folder() / "solvers" / problem, none)) {
        if (entry.path().extension() == ".so") solvers[entry.path().stem().string()] = entry.path();
    }
    return solvers;
}

}  // namespace grader
