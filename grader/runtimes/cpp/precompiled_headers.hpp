#pragma once

#include <array>
#include <atomic>
#include <set>

#include "runtimes/native/native_compiler.hpp"

namespace grader {

/// The standard headers that a C++ file includes before anything else but comments.
std::set<std::string> opening_headers(std::string_view text);

/// Precompiles `text` with GCC's `command`. Gives its file in `scratch`, unless the compiler fails.
std::optional<fs::path> precompile_header(NativeCompiler& gcc, const Resources& resources,
                                          const std::string& text, const Words& command,
                                          std::vector<fs::path> readable, const TempDir& scratch);

/// Precompiles the headers that many files open with. A file only gets headers that it asks for
/// itself, and so no name that it would not have had. Safe to share between threads.
class PrecompiledHeaders {
public:
    /// A file's needs: bits/stdc++.h anywhere, and else its opening headers.
    using Needs = std::set<std::string>;
    static Needs needs_of(std::string_view text, const Target& target);

    /// Gives the command that compiles all code, and adds what that needs to read.
    using CodeCommand = std::function<Words(std::vector<fs::path>& readable)>;

    PrecompiledHeaders(NativeCompiler& gcc, const Resources& resources, CodeCommand command)
        : gcc_(gcc),
          resources_(resources),
          cache_(resources.cache),
          installed_(resources.runtime_folder / "precompiled"),
          command_(std::move(command)) {}

    /// Builds them all into the installation, in place of those for any other compiler.
    void install();

    void expect(const Needs& needs);
    bool is_being_built(const Needs& needs);

    /// Adds what a compiler in `scratch` needs to use one, if one fits and is to be had. Gives a
    /// link to it: once that is removed, the same flags make the compiler read the headers.
    std::optional<fs::path> offer(const Needs& needs, const TempDir& scratch,
                                  std::vector<std::string>& flags, std::vector<fs::path>& readable);

private:
    struct Bundle {
        Needs headers;
        std::atomic<size_t> users = 0;
        /// Held while it is looked for or built. The members below need it.
        std::mutex mutex = {};
        bool was_looked_for = false;
        bool was_built = false;
        std::optional<fs::path> file = {};
    };

    NativeCompiler& gcc_;
    const Resources& resources_;
    CompileCache& cache_;
    fs::path installed_;
    CodeCommand command_;
    std::array<Bundle, 4> bundles_{{{{"bits/stdc++.h"}},
                                    {{"iostream", "string", "vector"}},
                                    {{"string", "vector"}},
                                    {{"iostream"}}}};

    Bundle* bundle_for(const Needs& needs);
    std::string key_of(const Bundle& bundle);
    /// Its file in `scratch`, unless the compiler fails.
    std::optional<fs::path> build(const Bundle& bundle, const TempDir& scratch);
    std::optional<fs::path> find_or_build(Bundle& bundle);
};

}  // namespace grader
