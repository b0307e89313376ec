// Files, archives and messages for tests that start no process.
#pragma once

#include <functional>
#include <memory>
#include <sstream>

#include "os/temp_dir.hpp"

namespace spdlog {
class logger;
}

namespace grader::tests {

/// While it lasts, the current folder is a new one, and warnings are kept and not printed.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// Those since the last call, each on a line that starts with "warning: ".
    std::string take_warnings();

private:
    TempDir folder_;
    fs::path earlier_folder_ = fs::current_path();
    std::ostringstream warnings_;
    std::shared_ptr<spdlog::logger> earlier_logger_;
};

struct NamedText {
    std::string name;
    std::string text = {};
};
using NamedTexts = std::vector<NamedText>;

/// Both make any folders, and give back the path that they were given.
fs::path saved(const fs::path& path, std::string_view bytes);
fs::path saved_all(const fs::path& folder, const NamedTexts& files);

/// The bytes of an archive. `links` lead out of it.
std::string zipped(const NamedTexts& files, const std::vector<std::string>& links = {});
std::string tarred(const NamedTexts& files);

/// From UTF-8, to an encoding by iconv's name for it.
std::string encoded_as(const char* encoding, std::string text);
std::string repeated(std::string_view text, size_t times);
size_t occurrences(std::string_view text, std::string_view part);

constexpr const char* not_refused = "it was not refused";
/// The message of the InputError that `act` throws, or else `not_refused`.
std::string refusal_of(const std::function<void()>& act);

/// A failure shows both texts.
void check_holds(const std::string& text, const std::string& part);
void check_lacks(const std::string& text, const std::string& part);

}  // namespace grader::tests
