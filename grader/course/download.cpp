#include "course/download.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>

#include "course/canvas_names.hpp"
#include "course/saved_names.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "submission/archive.hpp"
#include "submission/discovery.hpp"
#include "submission/mentions.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

constexpr int max_archive_nesting = 3;

/// A file or folder at the top of a download.
struct Item {
    fs::path path;
    bool is_folder = false;
    /// Of the entries that the download's archive could not give.
    std::vector<ArchiveFault> faults = {};
    Ownership owner = {};
};

std::vector<std::string> names_in(const fs::path& folder) {
    return transformed(list_folder(folder),
                       [](const fs::path& path) { return path.filename().string(); });
}

/// Where `entry` of an archive that was unpacked into `folder` would lie, unless nobody would look
/// there.
std::optional<fs::path> place_of(const fs::path& folder, const std::string& entry) {
    fs::path place;
    for (const fs::path& part : fs::path(entry).relative_path()) {
        if (!part.empty() && part != "." && part != "..") place /= part;
    }
    return is_passed_over(folder, place) ? std::nullopt : std::optional(place);
}

void unpack_in_place(const fs::path& folder, const fs::path& below, int nesting,
                     ArchiveAllowance& allowance, std::vector<LostEntry>& lost) {
    for (const fs::path& file : files_in_folder(folder / below, is_archive, false)) {
        const fs::path name = below / file;
        // Set aside, a link would lead to another file, perhaps the teacher's or a classmate's.
        if (fs::is_symlink(folder / name)) continue;
        const std::string prefix = printable(name.string()) + ": ";
        const TempDir aside(folder);
        const fs::path archive = aside.path() / "archive";
        fs::rename(folder / name, archive);
        try {
            if (nesting > max_archive_nesting)
                throw InputError(fmt::format("archives may lie within each other only {} deep",
                                             max_archive_nesting));
            for (const ArchiveFault& fault : unpack_archive(archive, folder / name, allowance)) {
                std::optional<fs::path> place = place_of(folder / name, fault.entry);
                // Like the other limits, that on one file counts against the whole archive.
                if (place) place = fault.is_too_large ? name : name / *place;
                lost.push_back({place, prefix + fault.text()});
            }
            unpack_in_place(folder, name, nesting + 1, allowance, lost);
        } catch (const InputError& error) {
            lost.push_back({name, prefix + error.what()});
            fs::remove_all(folder / name);
        }
    }
}

class DownloadReader {
public:
    DownloadReader(const fs::path& source, const DownloadOptions& options, const FileTypes& types,
                   Workspace& workspace)
        : source_(source), options_(options), types_(types), workspace_(workspace) {}

    std::vector<Student> read() {
        list_items();
        const auto names = transformed(items_, [](const auto& item) { return item.first; });
        layout_ = options_.layout.value_or(likeliest_layout(names));
        if (options_.layout) warn_if_other_layout(root_, layout_);
        if (is_one_students_work()) return {only_student()};

        const auto canvas = layout_ == DownloadLayout::canvas
                                ? canvas_owners(names, options_.roster)
                                : std::map<std::string, Ownership>();
        // With the id, so that two students of one name stay apart.
        std::map<std::pair<std::string, std::string>, std::vector<Item>> by_student;
        for (auto& [name, item] : items_) {
            const auto owner = !item.is_folder && !options_.rearranges ? std::nullopt
                               : canvas.contains(name)
                                   ? canvas.at(name)
                                   : ownership_in(layout_, name, item.is_folder);
            if (owner) {
                item.owner = *owner;
                by_student[{owner->student, owner->id}].push_back(item);
            } else {
                warn_of_stray(item);
            }
        }
        std::map<std::string, size_t> namesakes;
        for (const auto& own : by_student) ++namesakes[own.first.first];
        std::vector<Student> students;
        for (auto& [key, items] : by_student) {
            auto [name, id] = key;
            if (namesakes[name] > 1 && !id.empty()) name += " (" + id + ")";
            students.push_back(gather({escape_invalid_utf8(name), id}, items));
        }
        std::ranges::sort(students, {}, &Student::name);
        return students;
    }

private:
    const fs::path& source_;
    const DownloadOptions& options_;
    const FileTypes& types_;
    Workspace& workspace_;
    fs::path root_ = source_;
    DownloadLayout layout_ = DownloadLayout::folders;
    std::map<std::string, Item> items_;

    bool holds_work(const fs::path& folder) const {
        const std::vector<std::string> names = names_in(folder);
        const auto is_work = [&](const std::string& name) {
            return name == "src" || types_.is_solution(name);
        };
        const auto is_folder = [&](const std::string& name) {
            return name != "src" && fs::is_directory(folder / name);
        };
        return likeliest_layout(names) == DownloadLayout::folders &&
               std::ranges::count_if(names, is_folder) < 2 && std::ranges::any_of(names, is_work);
    }

    /// As where a student checks their own folder.
    bool is_one_students_work() const {
        const auto may_be_student = [](const auto& item) {
            return (item.second.is_folder && item.first != "src" && item.first != "include") ||
                   is_archive(item.first);
        };
        return options_.rearranges && layout_ == DownloadLayout::folders &&
               std::ranges::none_of(items_, may_be_student) && holds_work(root_);
    }

    Student only_student() const {
        Student student{escape_invalid_utf8(fs::canonical(root_).filename().string()), "", root_};
        for (const auto& item : items_) {
            for (const ArchiveFault& fault : item.second.faults)
                student.lost.push_back({place_of(root_, fault.entry), fault.text()});
        }
        return student;
    }

    std::vector<ArchiveFault> unpack_source() {
        if (!is_archive(source_) || !is_existing_file(source_)) return {};
        const fs::path top = workspace_.new_folder(archive_stem(source_), source_);
        ArchiveAllowance allowance = download_allowance;
        std::vector<ArchiveFault> faults;
        try {
            faults = unpack_archive(source_, top, allowance);
        } catch (const InputError& error) {
            throw InputError(printable(source_.string()) + ": " + error.what());
        }
        root_ = without_wrappers(top, [&](const fs::path& folder) {
            return ownership_in(DownloadLayout::moodle, folder.filename(), true) ||
                   holds_work(folder);
        });
        const std::string wrapper =
            root_ == top ? "" : root_.lexically_relative(top).string() + "/";
        for (ArchiveFault& fault : faults) {
            while (fault.entry.starts_with("./")) fault.entry.erase(0, 2);
            if (fault.entry.starts_with(wrapper)) fault.entry.erase(0, wrapper.size());
        }
        return faults;
    }

    void list_items() {
        const std::vector<ArchiveFault> faults = unpack_source();
        if (is_existing_file(root_))
            throw InputError(printable(source_.string()) +
                             ": it is a file; for a class, SOLUTION is a folder of students' "
                             "folders, or an archive");
        for (const fs::path& path : list_folder(root_))
            items_[path.filename()] = {path, is_existing_folder(path) || !path_exists(path)};
        for (const ArchiveFault& fault : faults) {
            const std::string first = fault.entry.substr(0, fault.entry.find('/'));
            if (!is_inner_path(first) || is_clutter(first)) {
                spdlog::warn("{}: passed over {}", printable(source_.string()), fault.text());
                continue;
            }
            const Item absent{root_ / first, first != fault.entry};
            items_.emplace(first, absent).first->second.faults.push_back(fault);
        }
    }

    void warn_of_stray(const Item& item) const {
        const std::string why =
            !item.faults.empty() ? item.faults[0].text()
            : layout_ != DownloadLayout::folders
                ? "its name is not one that " + layout_names()[static_cast<size_t>(layout_)] +
                      " gives"
            : is_archive(item.path)
                ? "it is in no student's folder; with --students, an archive is a student"
                : "it is in no student's folder";
        spdlog::warn("passed over {}: {}", printable(item.path.string()), why);
    }

    Student gather(Student student, std::vector<Item>& items) {
        // Of two files with one name, the later counts.
        std::ranges::stable_sort(items, std::greater(),
                                 [](const Item& item) { return item.owner.serial; });
        if (layout_ == DownloadLayout::canvas) restore_file_names(items);
        student.folder = items[0].path;
        student.is_late = items[0].owner.is_late;
        const auto settled = [&](Preparation::Kind kind, std::string message) {
            student.settled = {kind, std::move(message)};
            return student;
        };
        for (const Item& item : items) {
            for (const ArchiveFault& fault : item.faults) {
                const std::string inner = fault.entry.substr(item.path.filename().native().size());
                student.lost.push_back(
                    {item.is_folder ? place_of(item.path, inner) : fs::path(item.owner.file_name),
                     fault.text()});
            }
            if (layout_ == DownloadLayout::folders && !item.is_folder)
                student.named_archive = item.owner.file_name;
            if (fs::is_symlink(item.path))
                return settled(Preparation::Kind::missing,
                               fmt::format("the {} is a link, which is not followed",
                                           item.is_folder ? "folder" : "file"));
        }
        std::erase_if(items, [](const Item& item) {
            return !item.faults.empty() && !path_exists(item.path);
        });
        if (!options_.rearranges && !items.empty()) return student;
        try {
            if (!items.empty()) student.folder = items[0].path;
            if (items.size() != 1 || !items[0].is_folder ||
                !files_in_folder(student.folder, is_archive, false).empty() ||
                !meant_names(student.folder, options_, types_).empty()) {
                copy_together(student, items);
                rename_as_meant(student);
            }
        } catch (const JudgeError&) {
            throw;
        } catch (const std::runtime_error& error) {
            return settled(Preparation::Kind::unreadable,
                           workspace_.with_shown_names(error.what()));
        }
        return student;
    }

    /// Whether the suite asks for a file of that name, or one of the student's files uses it.
    bool is_wanted(const std::string& name, const std::vector<Item>& items) const {
        const auto mentions_it = [&](const Item& item) {
            if (item.owner.file_name == name || is_archive(item.path)) return false;
            const std::string text = try_read_file(item.path, mebibyte).value_or("");
            if (!contains(text, fs::path(name).stem().native())) return false;
            const Mentions mentions(item.owner.file_name, text);
            return mentions.quotes(name) || mentions.imports(name);
        };
        return is_asked_for_by_name(name, options_.entries) ||
               std::ranges::any_of(items, mentions_it);
    }

    void restore_file_names(std::vector<Item>& items) const {
        const auto files =
            transformed(items, [](const Item& item) { return item.owner.file_name; });
        const std::vector<std::string> names =
            own_file_names(files, [&](const std::string& name) { return is_wanted(name, items); });
        for (size_t index = 0; index < items.size(); ++index)
            items[index].owner.file_name = names[index];
    }

    /// The student's folder must be grader's own copy.
    void rename_as_meant(const Student& student) const {
        for (const auto& [saved, meant] : meant_names(student.folder, options_, types_)) {
            fs::rename(student.folder / saved, student.folder / meant);
            spdlog::warn("taken as {}: {}, from {}", printable(meant.filename().string()),
                         printable(saved.string()), printable(student.name));
        }
    }

    void copy_together(Student& student, const std::vector<Item>& items) {
        student.folder = workspace_.new_folder("work", (source_ / student.name).string());
        const auto add = [&](const fs::path& from, const fs::path& name) {
            const fs::path to = student.folder / name;
            if (!is_inner_path(name.native()) || !is_existing_file(from)) {
                spdlog::warn("passed over {}: it is not a regular file", printable(from.string()));
            } else if (path_exists(to)) {
                spdlog::warn("passed over {}: {} handed in a later {}", printable(from.string()),
                             printable(student.name), printable(name.string()));
            } else {
                create_folder(to.parent_path());
                fs::copy_file(from, to);
                fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
            }
        };
        for (const Item& item : items) {
            if (item.is_folder) {
                for (const fs::path& file : files_in_folder(item.path)) add(item.path / file, file);
            } else {
                add(item.path, item.owner.file_name);
            }
        }
        ArchiveAllowance allowance = student_allowance;
        unpack_in_place(student.folder, {}, 1, allowance, student.lost);
    }
};

}  // namespace

std::vector<Student> read_download(const fs::path& source, const DownloadOptions& options,
                                   const FileTypes& types, Workspace& workspace) {
    return DownloadReader(source, options, types, workspace).read();
}

void warn_if_other_layout(const fs::path& folder, std::optional<DownloadLayout> used) {
    const DownloadLayout likely = likeliest_layout(names_in(folder));
    if (likely == DownloadLayout::folders || likely == used) return;
    spdlog::warn("{} looks like a download from {}; --students={} reads it by student",
                 printable(folder.string()), likely == DownloadLayout::canvas ? "Canvas" : "Moodle",
                 layout_names()[static_cast<size_t>(likely)]);
}

}  // namespace grader
