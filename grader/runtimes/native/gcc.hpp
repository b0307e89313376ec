#pragma once

#include <atomic>
#include <map>

#include "toolchain/compiler.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

/// Runs GCC and its binutils in the sandbox, for one of the languages that it compiles.
class Gcc {
public:
    Gcc(const Resources& resources, const LanguageSpec& spec, std::string language);

    const Toolchain& toolchain() { return found_.get().toolchain; }

    /// Changes whenever what the compiler makes might.
    const std::string& identity() { return found_.get().identity; }

    /// Where its C++ library lies, if that is newer than the one that runners would load.
    const std::vector<fs::path>& library_folders() { return found_.get().library_folders; }

    /// The flags with which gold links in `scratch`. None if it is missing or has been given up.
    Words gold_flags(const TempDir& scratch);
    void give_up_gold() { has_given_up_gold_ = true; }

    ToolRun compile(const TempDir& scratch, std::vector<std::string> arguments,
                    const std::vector<fs::path>& also_readable = {},
                    const CompileLimits& limits = {});

    /// One of its own files, such as libasan.so.
    fs::path own_file(const std::string& name);
    ToolRun run_binutil(const std::string& name, const TempDir& scratch,
                        std::vector<std::string> arguments);

private:
    struct Found {
        Toolchain toolchain;
        std::string identity;
        std::string search_path;
        std::vector<fs::path> include_folders = {};
        std::vector<fs::path> library_folders = {};
        bool has_gold = false;
        /// Those that hold the C library and GCC's own.
        Words link_folders = {};
    };

    const Resources& resources_;
    const LanguageSpec& spec_;
    std::string language_;
    Lazy<Found> found_;
    std::atomic<bool> has_given_up_gold_ = false;
    /// Apart from the rest, because a run that the cache serves need not walk the headers.
    Lazy<std::vector<fs::path>> linked_headers_{
        [this] { return link_targets(found_.get().include_folders); }};

    Found find() const;
    void require_open_headers(const TempDir& scratch, std::string_view output,
                              const std::vector<fs::path>& readable);
    ToolRun run(const TempDir& scratch, std::vector<std::string> arguments,
                std::vector<fs::path> readable, const CompileLimits& limits);
};

}  // namespace grader
