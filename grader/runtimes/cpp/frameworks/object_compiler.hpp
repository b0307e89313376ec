// Compiles one source at a time, and keeps each object under the files that the source includes. So
// what no file of a student's reaches is compiled once for a class.
#pragma once

#include <atomic>

#include "runtimes/native/native_builder.hpp"

namespace grader {

/// All files of one program, in a compiler's folder.
struct SourceTree {
    TempDir scratch = {};
    /// The flags with which headers are found there.
    Words search = {};
};

/// A source, and what the preprocessor says of it.
struct ScannedSource {
    const SourceTree* tree;
    const Target* target;
    /// Within the tree's folder.
    std::string path;
    Words command = {};
    std::vector<fs::path> readable = {};
    /// Itself too. The tree's own are relative.
    std::vector<fs::path> included = {};
    /// Of the command and all those files.
    std::string digest = {};
    std::optional<std::string> errors = {};
};

/// Safe to share between threads.
class ObjectCompiler {
public:
    struct Options {
        /// For objcopy, to say what becomes of a function main.
        Words main_changes = {};
        /// An #include line that may as well come first, and so be precompiled.
        std::string opening = {};
        /// Many programs need this very object, so it is made once even without a cache.
        bool is_shared = false;
    };

    explicit ObjectCompiler(NativeBuilder& builder) : builder_(builder) {}

    /// The suite's flags come after `flags`.
    ScannedSource scan(const SourceTree& tree, const Target& target, const std::string& path,
                       const Words& flags);

    Compiled compile(const ScannedSource& source, const Options& options);

    /// What `make` gives, which is called once for a key unless it fails.
    Compiled once(const std::string& key, const std::function<Compiled()>& make);

private:
    struct Shared {
        std::mutex mutex;
        std::optional<std::string> bytes;
    };
    struct Opening {
        std::atomic<size_t> users = 0;
        /// Held while it is looked for or built. The members below need it.
        std::mutex mutex;
        bool was_built = false;
        std::optional<fs::path> file;
    };

    NativeBuilder& builder_;
    std::mutex mutex_;
    std::map<std::string, Shared> shared_;
    std::map<std::string, Opening> openings_;

    template <class Entry>
    Entry& entry_in(std::map<std::string, Entry>& entries, const std::string& key) {
        const std::lock_guard lock(mutex_);
        return entries[key];
    }

    ToolRun run(const ScannedSource& source, const TempDir& scratch, const Words& arguments,
                const std::optional<fs::path>& also_readable = {});
    Compiled compile_anew(const ScannedSource& source, const Options& options);
    std::optional<fs::path> precompiled(const ScannedSource& source, const std::string& opening,
                                        const TempDir& scratch);
};

}  // namespace grader
