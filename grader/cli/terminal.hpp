#pragma once

#include <unistd.h>

#include <string>

#include "report/style.hpp"

namespace grader {

/// Where text for people goes. A failed write is a JudgeError, so it never passes as success.
class Terminal {
public:
    explicit Terminal(int fd = STDOUT_FILENO);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    /// Coloured on a terminal only, and not under NO_COLOR.
    const Style& style() const { return style_; }

    void print(std::string_view text);

    /// On a terminal only. The next print erases it.
    void show_progress(double share, std::string_view label);

private:
    int fd_;
    bool is_interactive_;
    Style style_;
    size_t progress_width_ = 0;

    std::string erase_progress();
};

}  // namespace grader
