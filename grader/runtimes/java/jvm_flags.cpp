#include "runtimes/java/jvm_flags.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <set>

#include "text/strings.hpp"
#include "toolchain/compiling/compiler.hpp"

namespace grader {
namespace {

struct Flag {
    std::string name;
    /// After its equals sign, or else the next word.
    std::string value;
    size_t words = 1;
};

Flag flag_at(const Words& flags, size_t index) {
    const std::string& word = flags[index];
    if (const size_t equals = word.find('='); equals != std::string::npos)
        return {word.substr(0, equals), word.substr(equals + 1)};
    return index + 1 < flags.size() ? Flag{word, flags[index + 1], 2} : Flag{word, ""};
}

Words entries_of(std::string_view class_path) {
    Words entries;
    for (size_t end = 0; end != std::string_view::npos; class_path.remove_prefix(end + 1)) {
        end = class_path.find(':');
        const std::string entry = fs::path(class_path.substr(0, end)).lexically_normal();
        entries.push_back(entry == "." ? "" : entry);
    }
    return entries;
}

bool is_jar(const fs::path& path) {
    return lowercase_extension(path) == ".jar" || lowercase_extension(path) == ".zip";
}

/// Where a file goes below the entry's own number, if the entry takes it in.
std::optional<std::string> place_in(const fs::path& entry, const fs::path& file) {
    if (entry.filename() == "*") {
        if (file.parent_path() != entry.parent_path() || !is_jar(file)) return std::nullopt;
        return "-" + file.filename().string();
    }
    if (file == entry) return ".jar";
    const std::string inner = entry.empty() ? file : file.lexically_relative(entry);
    if (file.extension() != ".class" || !is_inner_path(inner)) return std::nullopt;
    return "/" + inner;
}

/// Null for a flag that is obeyed.
const char* why_refused(const Flag& flag) {
    static const std::set<std::string> of_processors{"-processor",       "-processorpath",
                                                     "--processor-path", "--processor-module-path",
                                                     "-proc:only",       "-proc:full"};
    static const std::set<std::string> of_places{"-d",
                                                 "-s",
                                                 "-h",
                                                 "-sourcepath",
                                                 "--source-path",
                                                 "-p",
                                                 "--module-path",
                                                 "-m",
                                                 "--module",
                                                 "--module-source-path",
                                                 "--upgrade-module-path",
                                                 "--patch-module",
                                                 "--system",
                                                 "-bootclasspath",
                                                 "--boot-class-path",
                                                 "-extdirs",
                                                 "-endorseddirs",
                                                 "-Xmodule-path",
                                                 "-jdk-home"};
    if (of_processors.contains(flag.name)) return "no annotation processor is run";
    if (of_places.contains(flag.name) || flag.name.starts_with("-Xbootclasspath"))
        return "grader chooses where sources and classes lie; name libraries with -cp";
    if (flag.name.ends_with(".java") || flag.name.ends_with(".kt"))
        return "name a source under provided";
    if (flag.name.starts_with("-J")) return "one warm compiler serves all suites";
    if (flag.name == "-encoding" && replace_all(in_lowercase(flag.value), "-", "") != "utf8")
        return "name the encoding with --source-encoding";
    return nullptr;
}

}  // namespace

JvmFlags split_jvm_flags(const Words& flags) {
    JvmFlags split;
    for (size_t index = 0; index < flags.size(); ++index) {
        const Flag flag = flag_at(flags, index);
        if (flag.name == "-cp" || flag.name == "-classpath" || flag.name == "--class-path") {
            split.class_path = entries_of(flag.value);
            index += flag.words - 1;
            continue;
        }
        if (flag.name.starts_with("-J")) {
            split.compilers_jvm.push_back(flags[index].substr(2));
            continue;
        }
        split.others.push_back(flags[index]);
        if (flag.name == "--enable-preview" || flag.name == "-Xjvm-enable-preview")
            split.runtime.emplace_back("--enable-preview");
        if (flag.name == "--add-modules" || flag.name == "--add-exports")
            split.runtime.push_back(flag.name + "=" + flag.value);
    }
    return split;
}

std::optional<std::string> why_not_obeyed(const Words& flags) {
    for (size_t index = 0; index < flags.size(); ++index) {
        if (const char* reason = why_refused(flag_at(flags, index)))
            return flags[index] + " cannot be obeyed: " + reason;
    }
    return std::nullopt;
}

std::optional<std::string> why_jvm_flags_refused(const Words& flags, const Files& provided) {
    for (const std::string& entry : split_jvm_flags(flags).class_path) {
        const bool is_absolute = entry.starts_with('/');
        if (!is_jar(entry) || (is_absolute ? path_exists(entry) : provided.contains(entry)))
            continue;
        return fmt::format("the class path names {}, which {}", entry,
                           is_absolute ? "does not exist" : "is not among the provided files");
    }
    return why_not_obeyed(flags);
}

Words class_path_beside_output(const Words& command) {
    const auto names_output = [](const std::string& word) { return mentions({word}, "out"); };
    const auto class_path = std::ranges::find_if(command, names_output);
    Words entries = class_path == command.end() ? Words() : entries_of(*class_path);
    std::erase_if(entries, names_output);
    return entries;
}

Words provided_class_path(Words class_path, const std::set<std::string>& provided) {
    for (const std::string& file : provided) {
        const auto takes_it = [&](const std::string& entry) {
            return place_in(entry, file).has_value();
        };
        if (lowercase_extension(file) == ".jar" && std::ranges::none_of(class_path, takes_it))
            class_path.push_back(file);
    }
    return class_path;
}

std::vector<fs::path> library_class_path(const Libraries& libraries) {
    std::vector<fs::path> entries;
    for (const fs::path& library : libraries.paths) {
        if (is_jar(library) || is_existing_folder(library)) entries.push_back(library);
        if (!is_existing_folder(library)) continue;
        std::set<fs::path> jars;
        for (const fs::directory_entry& file : try_list_folder(library)) {
            if (lowercase_extension(file) == ".jar" && is_existing_file(file)) jars.insert(file);
        }
        // The sandbox judges a link by its target.
        for (const fs::path& jar : jars) entries.push_back(fs::canonical(jar));
    }
    return entries;
}

std::vector<fs::path> code_on_class_path(const fs::path& entry) {
    std::vector<fs::path> files = files_at(entry.filename() == "*" ? entry.parent_path() : entry);
    std::erase_if(files, [&](const fs::path& file) { return !place_in(entry, file); });
    return files;
}

Files class_path_files(const Words& class_path, const Files& own) {
    Files files;
    for (size_t index = 0; index < class_path.size(); ++index) {
        const fs::path entry = class_path[index];
        const std::string start = fmt::format("{}/{:04}", library_folder, index);
        if (entry.is_absolute()) {
            for (const fs::path& file : code_on_class_path(entry))
                files[start + place_in(entry, file).value()] = read_own_file(file);
            continue;
        }
        for (const auto& [path, bytes] : own) {
            if (const auto place = place_in(entry, path)) files[start + *place] = bytes;
        }
    }
    return files;
}

Words written_class_path(const fs::path& folder) {
    Words entries;
    for (const fs::directory_entry& entry : try_list_folder(folder / library_folder))
        entries.push_back(entry.path());
    std::ranges::sort(entries);
    return entries;
}

}  // namespace grader
