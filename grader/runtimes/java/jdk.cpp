#include "runtimes/java/jdk.hpp"

#include "text/strings.hpp"

namespace grader {
namespace {

/// The value after `key` on the line of `text` that has it.
std::string setting_in(std::string_view text, std::string_view key) {
    const size_t at = text.find(key);
    if (at == std::string_view::npos) return {};
    text.remove_prefix(at + key.size());
    return std::string(trim(text.substr(0, text.find('\n'))));
}

}  // namespace

Toolchain find_jdk(const std::string& tool, const std::string& advice) {
    const fs::path program = fs::canonical(require_tool(tool, advice));
    fs::path home = program.parent_path().parent_path();
    if (!fs::exists(home / "lib/modules")) {
        // A shim, so it has to be asked, which takes much longer.
        const std::string option =
            std::string(contains(fs::path(tool).filename().string(), "javac") ? "-J" : "") +
            "-XshowSettings:properties";
        home = setting_in(ask_tool({program.string(), option, "-version"}, advice).err,
                          "java.home = ");
    }
    const std::string release = try_read_file(home / "release").value_or("");
    Toolchain toolchain{home / "bin/java",
                        "java " + replace_all(setting_in(release, "JAVA_VERSION="), "\"", ""),
                        {home}};
    if (home.empty() || !fs::exists(toolchain.program)) {
        throw MissingToolchain(program.string() + " belongs to no JDK; " + advice);
    }
    // Debian keeps the settings in /etc and links to them; conda keeps shared libraries two up.
    for (fs::path& target : link_targets({home / "conf", home / "lib"}))
        toolchain.readable.push_back(std::move(target));
    for (fs::path& folder : private_libraries(home)) {
        if (home.filename() == "jvm") toolchain.readable.push_back(std::move(folder));
    }
    return toolchain;
}

}  // namespace grader
