#include "sandbox/file_rules.hpp"

#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "os/error.hpp"
#include "sandbox/inside/landlock.hpp"

namespace grader {
namespace {

constexpr uint64_t read_access =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr uint64_t scratch_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR |
                                    LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                                    LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                    LANDLOCK_ACCESS_FS_REMOVE_DIR | landlock::access_truncate;

/// The dynamic loader and the folders of the C and C++ libraries, wherever this system has them.
const std::set<fs::path>& system_libraries() {
    static const std::set<fs::path> paths = [] {
        std::set<fs::path> found{"/etc/ld.so.cache", "/etc/localtime"};
        const auto visit = [](dl_phdr_info* library, size_t /*size*/, void* context) {
            auto& needed = *static_cast<std::set<fs::path>*>(context);
            const fs::path path = library->dlpi_name;
            const std::string name = path.filename().string();
            if (name.starts_with("ld-")) needed.insert(path);
            if (name.starts_with("libc.so") || name.starts_with("libstdc++.so")) {
                needed.insert(path.parent_path());
            }
            return 0;
        };
        ::dl_iterate_phdr(visit, &found);
        return found;
    }();
    return paths;
}

class RulesetBuilder {
public:
    RulesetBuilder() {
        const int version = landlock::version();
        if (version >= 2) handled_ |= landlock::access_refer;
        if (version >= 3) handled_ |= landlock::access_truncate;
        ruleset_ = Fd(landlock::create_ruleset(handled_));
        if (!ruleset_) throw_errno("cannot create a Landlock ruleset");
    }

    void grant(const fs::path& path, uint64_t access) {
        const Fd file(::open(path.c_str(), O_PATH | O_CLOEXEC));
        if (!file && (errno == ENOENT || errno == EACCES)) return;
        struct stat info {};
        if (!file || ::fstat(file.get(), &info) != 0) throw_errno("cannot open " + path.string());
        if (!S_ISDIR(info.st_mode)) access &= ~uint64_t{LANDLOCK_ACCESS_FS_READ_DIR};
        if (!landlock::add_rule(ruleset_.get(), file.get(), access & handled_)) {
            throw_errno("cannot add a Landlock rule for " + path.string());
        }
    }

    /// Landlock has no rule that denies, so a folder that holds a secret is granted entry by entry.
    void grant_reading_around(const fs::path& path, const std::vector<fs::path>& secrets) {
        std::vector<fs::path> below;
        std::copy_if(
            secrets.begin(), secrets.end(), std::back_inserter(below),
            [&](const fs::path& secret) { return secret != path && is_within(secret, path); });
        if (below.empty()) return grant(path, read_access);
        grant(path, LANDLOCK_ACCESS_FS_READ_DIR);
        for (const fs::directory_entry& entry : try_list_folder(path)) {
            const bool is_secret =
                std::find(below.begin(), below.end(), entry.path()) != below.end();
            if (!is_secret && !entry.is_symlink()) grant_reading_around(entry.path(), below);
        }
    }

    Fd finish() { return std::move(ruleset_); }

private:
    uint64_t handled_ = landlock::access_of_version_1;
    Fd ruleset_;
};

}  // namespace

Fd build_file_rules(const FileAccess& access, const std::vector<fs::path>& secrets) {
    RulesetBuilder builder;
    std::set<fs::path> readable = system_libraries();
    readable.insert(access.readable.begin(), access.readable.end());
    for (const fs::path& path : readable) {
        std::error_code missing;
        const fs::path real = fs::canonical(path, missing);
        if (!missing) builder.grant_reading_around(real, secrets);
    }
    builder.grant("/dev/null", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
    if (!access.scratch.empty()) builder.grant(access.scratch, scratch_access);
    return builder.finish();
}

}  // namespace grader
