// Which of a C or C++ submission's other sources belong to it. The compiler and the linker decide:
// a source joins if the entry needs what it defines, or shares a header with it. So a program of
// several files is built whole, and a student's other programs cost nothing and do no harm.

#include "runtimes/native/native_files.hpp"

#include <spdlog/fmt/fmt.h>
#include <algorithm>
#include <set>

#include "runtimes/native/native_builder.hpp"
#include "submission/mentions.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// The compiler lists here what the last file included.
constexpr const char* included_list_name = "grader-included.d";

/// The submission's files in the compiler's last list.
std::set<std::string> included_files(const TempDir& scratch) {
    std::set<std::string> files;
    for (const std::string& name :
         files_in_rule(try_read_file(scratch.path() / included_list_name).value_or(""))) {
        const std::string path = fs::path(name).lexically_normal();
        if (path.starts_with(companions_folder))
            files.insert(path.substr(std::string_view(companions_folder).size()));
    }
    return files;
}

}  // namespace

Words files_in_rule(const std::string& rule) {
    Words files;
    for (const std::string& word : split_words(replace_all(rule, "\\ ", "\1"))) {
        if (word != "\\" && !word.ends_with(':'))
            files.push_back(
                replace_all(replace_all(replace_all(word, "\1", " "), "$$", "$"), "\\#", "#"));
    }
    return files;
}

Words lay_out_companions(const Files& files, const std::vector<fs::path>& searched,
                         const TempDir& scratch) {
    const fs::path top = companions_folder;
    write_files(scratch.path() / top, files);
    Words flags{"-idirafter", "grader-bracketed"};
    for (const fs::path& folder : searched) {
        append(flags, {"-iquote", top / folder});
        // <cs50.h> must be found, and a student's time.h must not hide <time.h>. GCC takes a folder
        // for one kind of search only, so files in another point to these.
        for (const auto& file : files) {
            if (!lowercase_extension(file.first).starts_with(".h") ||
                !(folder.empty() || is_within(file.first, folder)))
                continue;
            const fs::path pointer = scratch.path() / "grader-bracketed" /
                                     fs::path(file.first).lexically_relative(folder);
            std::error_code is_taken;
            fs::create_directories(pointer.parent_path(), is_taken);
            if (is_taken || fs::exists(pointer)) continue;
            write_file(pointer, fmt::format("#include \"{}\"\n",
                                            (scratch.path() / top / file.first)
                                                .lexically_relative(pointer.parent_path())
                                                .string()));
        }
    }
    return flags;
}

Compiled NativeBuilder::build_with_others(Job& job, const SourceSet& sources) {
    const fs::path own = fs::path(sources.entry).parent_path();
    append(job.flags, {"-MD", "-MF", included_list_name});
    append(job.flags,
           lay_out_companions(sources.files,
                              {own, {}, own / "include", own.parent_path() / "include", "include"},
                              job.scratch));
    Compiled alone = build_entry(job);
    if (alone.errors && !job.lacks_symbol) return alone;
    const auto deadline = std::chrono::steady_clock::now() + 4 * job.target.limits.wall_time();
    const std::set<std::string> own_headers = included_files(job.scratch);
    std::set<std::string> included = own_headers;
    std::vector<std::pair<std::string, ToolRun>> runs;
    for (const std::string& path : sources.other_sources()) {
        const Mentions mentions(path, sources.text_of(path));
        const auto is_shared = [&](const std::string& header) { return mentions.imports(header); };
        if (included.contains(path) ||
            (!alone.errors && std::ranges::none_of(own_headers, is_shared)))
            continue;
        if (std::chrono::steady_clock::now() > deadline)
            return alone.errors ? Compiled{.errors = job.target.limits.message()} : alone;
        runs.emplace_back(path, run_compiler(job,
                                             {"-c", companions_folder + path, "-o",
                                              std::to_string(runs.size()) + ".o"},
                                             false));
        std::set<std::string> its_files = included_files(job.scratch);
        its_files.erase(path);
        // One that includes the entry is a program of its own, such as a test.
        if (its_files.contains(sources.entry)) included.insert(path);
        if (runs.back().second.succeeded && !its_files.contains(sources.entry))
            included.merge(its_files);
    }
    std::optional<Compiled> first_failure;
    for (size_t index = 0; index < runs.size(); ++index) {
        const auto& [path, run] = runs[index];
        if (included.contains(path)) continue;
        if (run.succeeded) job.objects.push_back(std::to_string(index) + ".o");
        if (!run.succeeded && !first_failure) first_failure = result_of(job, run);
    }
    if (job.objects.empty()) return alone.errors ? first_failure.value_or(alone) : alone;

    Compiled together = build_entry(job);
    if (!together.errors || !alone.errors) return together.errors ? alone : together;
    // From an archive, the linker takes only what is needed, and so not another program's main.
    Words arguments{"rcs", "others.a"};
    append(arguments, job.objects);
    if (!compiler_.run_binutil("ar", job.scratch, std::move(arguments)).succeeded) return together;
    job.objects = {"others.a"};
    const Compiled needed = build_entry(job);
    return needed.errors ? first_failure.value_or(needed) : needed;
}

}  // namespace grader
