#include "runtimes/cpp/precompiled_headers.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "os/error.hpp"
#include "os/stop.hpp"
#include "text/strings.hpp"
#include "toolchain/compile_cache.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

constexpr const char* everything_header = "bits/stdc++.h";

/// Where runtimes/cpp/inside/instantiate_early.cpp does its work.
constexpr const char* last_declaration = "extern int __grader_end_of_header;\n";

/// With fewer, building a header takes longer than it saves in this run.
constexpr size_t fewest_users = 5;

std::string text_including(const PrecompiledHeaders::Needs& headers) {
    std::string text;
    for (const std::string& header : headers) text += "#include <" + header + ">\n";
    return text;
}

}  // namespace

std::set<std::string> opening_headers(std::string_view text) {
    std::set<std::string> headers;
    for (std::string_view line : split_lines(text)) {
        // A line that goes on in the next, or any other doubt, ends the opening.
        line = trim(line);
        if (line.ends_with('\\')) break;
        line = trim(line.substr(0, line.find("//")));
        if (line.empty()) continue;
        if (!line.starts_with("#include")) break;
        line = trim(line.substr(std::string_view("#include").size()));
        if (!line.starts_with('<') || line.find('>') != line.size() - 1) break;
        headers.emplace(line.substr(1, line.size() - 2));
    }
    return headers;
}

std::optional<fs::path> precompile_header(NativeCompiler& gcc, const Resources& resources,
                                          const std::string& text, const Words& command,
                                          std::vector<fs::path> readable, const TempDir& scratch) {
    write_file(scratch.path() / "all.h", text + last_declaration);
    const fs::path plugin = resources.runtime_folder / "instantiate-early.so";
    readable.push_back(plugin);
    for (const Words& flags : {Words{"-fplugin=" + plugin.string()}, Words{}}) {
        Words arguments = command;
        append(arguments, flags);
        append(arguments, {"-x", "c++-header", "all.h", "-o", "all.gch"});
        if (gcc.compile(scratch, arguments, readable).succeeded) return scratch.path() / "all.gch";
    }
    return std::nullopt;
}

PrecompiledHeaders::Needs PrecompiledHeaders::needs_of(std::string_view text,
                                                       const Target& target) {
    return target.implicit_imports || contains(text, everything_header) ? Needs{everything_header}
                                                                        : opening_headers(text);
}

void PrecompiledHeaders::expect(const Needs& needs) {
    if (Bundle* bundle = bundle_for(needs)) ++bundle->users;
}

PrecompiledHeaders::Bundle* PrecompiledHeaders::bundle_for(const Needs& needs) {
    for (Bundle& bundle : bundles_) {
        if (std::ranges::includes(needs, bundle.headers)) return &bundle;
    }
    return nullptr;
}

bool PrecompiledHeaders::is_being_built(const Needs& needs) {
    Bundle* bundle = bundle_for(needs);
    return bundle != nullptr && !std::unique_lock(bundle->mutex, std::try_to_lock);
}

std::optional<fs::path> PrecompiledHeaders::offer(const Needs& needs, const TempDir& scratch,
                                                  std::vector<std::string>& flags,
                                                  std::vector<fs::path>& readable) {
    Bundle* bundle = bundle_for(needs);
    if (bundle == nullptr) return std::nullopt;
    fs::path file = installed_ / key_of(*bundle);
    if (!path_exists(file)) {
        // While another worker builds it, compiling without it is quicker than waiting.
        const std::unique_lock lock(bundle->mutex, std::try_to_lock);
        if (!lock) return std::nullopt;
        if (!bundle->file) bundle->file = find_or_build(*bundle);
        if (!bundle->file) return std::nullopt;
        file = *bundle->file;
    }
    const std::string text = text_including(bundle->headers);

    // The large one only stands on the include path, so it counts only where the file includes it.
    const bool is_everything = bundle->headers.contains(everything_header);
    const fs::path header =
        scratch.path() / "headers" / (is_everything ? everything_header : "grader-opening.h");
    write_file_and_folders(header,
                           is_everything ? replace_all(text, "#include", "#include_next") : text);
    fs::path link = fs::path(header) += ".gch";
    fs::create_symlink(file, link);
    flags.emplace_back("-Iheaders");
    if (!is_everything) flags.insert(flags.end(), {"-include", "grader-opening.h"});
    readable.push_back(file);
    return link;
}

std::string PrecompiledHeaders::key_of(const Bundle& bundle) {
    std::vector<fs::path> readable;
    return digest_of_fields({{"header", text_including(bundle.headers) + last_declaration},
                             {"compiler", gcc_.facts().identity},
                             {"flags", join(command_(readable), " ")}});
}

std::optional<fs::path> PrecompiledHeaders::build(const Bundle& bundle, const TempDir& scratch) {
    std::vector<fs::path> readable;
    const Words command = command_(readable);
    return precompile_header(gcc_, resources_, text_including(bundle.headers), command,
                             std::move(readable), scratch);
}

void PrecompiledHeaders::install() {
    if (gcc_.facts().is_clang) return;
    create_folder(installed_);
    for (const fs::path& file : list_folder(installed_)) {
        const auto is_its_file = [&](const Bundle& bundle) {
            return file.filename() == key_of(bundle);
        };
        if (std::ranges::none_of(bundles_, is_its_file)) fs::remove(file);
    }
    const auto install_one = [&, stop = current_stop_token()](const Bundle& bundle) {
        const StopScope scope(stop);
        const fs::path file = installed_ / key_of(bundle);
        if (fs::exists(file)) return;
        const TempDir scratch;
        const auto built = build(bundle, scratch);
        if (!built) throw JudgeError("g++ cannot precompile " + *bundle.headers.begin());
        write_file_atomically(
            file, [&](int target) { ByteSource::open(*built).copy_to(target, file.string()); },
            Durability::synced);
    };
    std::vector<std::future<void>> builds;
    for (const Bundle& bundle : bundles_)
        builds.push_back(std::async(std::launch::async, install_one, std::cref(bundle)));
    for (std::future<void>& build : builds) build.get();
}

std::optional<fs::path> PrecompiledHeaders::find_or_build(Bundle& bundle) {
    const std::string key = key_of(bundle);
    if (!std::exchange(bundle.was_looked_for, true)) {
        if (auto file = cache_.find_file(key)) return file;
    }
    // More users may yet arrive.
    if (bundle.users < fewest_users || std::exchange(bundle.was_built, true) ||
        !cache_.is_writable())
        return std::nullopt;
    try {
        const TempDir scratch;
        const auto built = build(bundle, scratch);
        return built ? cache_.store(key, ByteSource::open(*built)) : std::nullopt;
    } catch (const JudgeError&) {
        return std::nullopt;  // A disk with no room for it may still have room for the solution.
    }
}

}  // namespace grader
