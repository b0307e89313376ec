#include "cli/terminal.hpp"

#include <spdlog/fmt/fmt.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <utility>

#include "os/fd.hpp"
#include "os/machine.hpp"

namespace grader {

Terminal::Terminal(int fd)
    : fd_(fd),
      is_interactive_(::isatty(fd) == 1 && environment_variable("TERM") != "dumb"),
      style_(is_interactive_ && !environment_variable("NO_COLOR")) {}

Terminal::~Terminal() {
    const std::string eraser = erase_progress();
    if (!eraser.empty()) std::ignore = ::write(fd_, eraser.data(), eraser.size());
}

std::string Terminal::erase_progress() {
    const size_t width = std::exchange(progress_width_, 0);
    return width == 0 ? "" : "\r" + std::string(width, ' ') + "\r";
}

void Terminal::print(std::string_view text) {
    write_all(fd_, erase_progress().append(text),
              fd_ == STDOUT_FILENO ? "standard output" : "standard error");
}

void Terminal::show_progress(double share, std::string_view label) {
    if (!is_interactive_) return;
    constexpr size_t bar_width = 30;
    const std::string filled(static_cast<size_t>(bar_width * std::min(share, 1.0)), '#');
    std::string line = fmt::format("[{:<{}}] {}", filled, bar_width, label);
    // A line that wraps could not be erased.
    winsize window{};
    if (::ioctl(fd_, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        line = line.substr(0, window.ws_col - 1U);
    print(line);
    progress_width_ = line.size();
}

}  // namespace grader
