#pragma once

#include "toolchain/builder.hpp"
#include "toolchain/compiling/compiler.hpp"

namespace grader {

/// Runs the C or C++ compiler of a definition in the sandbox, behind any launcher, and its
/// binutils.
class NativeCompiler {
public:
    /// What the compiler says of itself, when it is called as the definition calls it.
    struct Facts {
        bool is_clang = false;
        std::string version = {};
        /// Changes whenever what the compiler makes might.
        std::string identity = {};
        /// The launcher, the compiler and the definition's flags.
        Words command = {};
        OtherSteps other_steps = {};
        /// The year of the standard that those select: 2017.
        int standard = 0;
        std::string search_path = {};
        std::vector<fs::path> readable = {};
        std::vector<fs::path> include_folders = {};
        /// Where its C++ library lies, if that is newer than the one that runners would load.
        std::vector<fs::path> library_folders = {};
        /// Those of the C library and of the compiler's own.
        Words link_folders = {};
        bool has_gold = false;
    };

    /// `language` is as -x names it.
    NativeCompiler(const Builder& owner, std::string language)
        : owner_(owner), language_(std::move(language)) {}

    /// Throws UnfitCommand for one that is neither GCC nor Clang.
    const Facts& facts() { return facts_.get(); }

    /// `command` starts with facts().command, or a variant of it.
    ToolRun compile(const TempDir& scratch, const Words& command,
                    const std::vector<fs::path>& also_readable = {},
                    const CompileLimits& limits = {});

    ToolRun run_binutil(const std::string& name, const TempDir& scratch, Words arguments);

    /// The shared form of AddressSanitizer's library.
    const fs::path& address_sanitizer() { return address_sanitizer_.get(); }

private:
    const Builder& owner_;
    std::string language_;
    Lazy<Facts> facts_{[this] { return find(); }};
    /// Apart from the rest, because a run that the cache serves need not walk the headers.
    Lazy<std::vector<fs::path>> linked_headers_{
        [this] { return link_targets(facts().include_folders); }};
    Lazy<fs::path> address_sanitizer_{[this] { return find_address_sanitizer(); }};

    Facts find() const;
    void find_linker_parts(Facts& facts) const;
    fs::path find_address_sanitizer();
    TrustedRun ask(Words command, const Words& question) const;
    void require_open_headers(const TempDir& scratch, std::string_view output,
                              const std::vector<fs::path>& readable);
    ToolRun run(const TempDir& scratch, const Words& arguments,
                const std::vector<fs::path>& readable, const CompileLimits& limits);
};

}  // namespace grader
