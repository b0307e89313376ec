// The runner for plugins, and so for C and C++. It forks for each case, and only the sealed child
// loads the plugin: static initialisers are the solution's code too.

#include <dlfcn.h>

#include <cerrno>
#include <span>
#include <string>

#include "launch/inside/fork_server.hpp"
#include "launch/inside/frames.hpp"
#include "runtimes/native/inside/finish.hpp"
#include "runtimes/native/inside/host.hpp"
#include "runtimes/native/inside/loader_stat.hpp"

namespace grader {
namespace {

/// `types` holds the return type first.
std::string spell_signature(std::span<char*> types) {
    std::string text = std::string(types[0]) + "(";
    for (size_t index = 1; index < types.size(); ++index) {
        text.append(index > 1 ? "," : "").append(types[index]);
    }
    return text + ")";
}

/// A plugin may take a long for an int, and may return either for either.
bool signature_fits(std::string_view offered, std::string_view wanted) {
    const auto skip = [&](std::string_view in_offered, std::string_view in_wanted) {
        if (!offered.starts_with(in_offered) || !wanted.starts_with(in_wanted)) return false;
        offered.remove_prefix(in_offered.size());
        wanted.remove_prefix(in_wanted.size());
        return true;
    };
    skip("int", "long");
    while (!wanted.empty() &&
           (skip("long", "int") || skip(wanted.substr(0, 1), wanted.substr(0, 1)))) {
    }
    return offered.empty() && wanted.empty();
}

[[noreturn]] void refuse_unloadable(std::string_view path, std::string_view error) {
    if (error.starts_with(path)) error.remove_prefix(path.size() + 2);
    // Later words may be the name of a symbol or of a library.
    if (error.starts_with("cannot map zero-fill pages") ||
        error.starts_with("failed to map segment")) {
        finish_with(ReplyKind::out_of_memory, "its static data does not fit in memory");
    }
    finish_with(ReplyKind::unusable, "cannot be loaded as a plugin: " + std::string(error));
}

const grader_plugin_info& load_plugin(const std::string& path, const std::string& wanted) {
    void* library = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) refuse_unloadable(path, ::dlerror());
    const auto* plugin = static_cast<const grader_plugin_info*>(::dlsym(library, "grader_plugin"));
    if (plugin == nullptr) {
        finish_with(
            ReplyKind::unusable,
            "is a shared library, but no grader plugin: it lacks GRADER_SOLUTION(function)");
    }
    if (plugin->version != GRADER_PLUGIN_VERSION) {
        finish_with(ReplyKind::unusable,
                    "is a plugin of version " + std::to_string(plugin->version) +
                        ", and this grader loads version " + std::to_string(GRADER_PLUGIN_VERSION) +
                        ": rebuild it with this grader's <grader/plugin.hpp>");
    }
    if (!signature_fits(plugin->signature, wanted)) {
        finish_with(ReplyKind::unusable,
                    "has the wrong signature: wanted " + wanted + ", found " + plugin->signature);
    }
    return *plugin;
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
    using namespace grader;
    if (argc < 3) return 2;
    const std::string wanted = spell_signature({argv + 2, argv + argc});
    const std::string path = "/proc/self/fd/" + std::to_string(artifact_fd);
    prepare_host(argv[1]);
    report_crashes();
    answer_first_stat_of_solution();
    write_text_reply(ReplyKind::ready, "");

    grader_serve_forks();
    const std::string arguments = read_request();
    errno = 0;
    const grader_plugin_info& plugin = load_plugin(path, wanted);
    retire_loaders_descriptor();
    if (arguments.empty()) finish_with(ReplyKind::ready, "");
    call_plugin(plugin, arguments);
}
