#include "cli/workspace.hpp"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include <cstdio>
#include <mutex>

#include "cli/interrupt.hpp"
#include "submission/archive.hpp"

namespace grader {
namespace {

struct GuardedWorkspace {
    std::optional<InterruptScope> interrupts;
    Workspace workspace{[this] { interrupts.emplace(); }};
};

std::optional<GuardedWorkspace> guarded_workspace;

class NamingSink final : public spdlog::sinks::base_sink<std::mutex> {
    void sink_it_(const spdlog::details::log_msg& message) override {
        spdlog::memory_buf_t line;
        formatter_->format(message, line);
        const std::string text = command_workspace().with_shown_names({line.data(), line.size()});
        std::fwrite(text.data(), 1, text.size(), stderr);
    }

    void flush_() override {}
};

}  // namespace

Workspace& command_workspace() {
    if (!guarded_workspace) guarded_workspace.emplace();
    return guarded_workspace->workspace;
}

void close_command_workspace() {
    guarded_workspace.reset();
}

fs::path open_path(const fs::path& path) {
    if (!is_archive(path) || !is_existing_file(path)) return path;
    const fs::path folder = command_workspace().new_folder(archive_stem(path), path);
    unpack_whole_archive(path, folder, suite_allowance);
    return without_wrappers(folder,
                            [](const fs::path& inner) { return inner.filename() == "data"; });
}

void set_up_logging() {
    command_workspace();
    spdlog::set_default_logger(
        std::make_shared<spdlog::logger>("grader", std::make_shared<NamingSink>()));
    spdlog::set_pattern("grader: %l: %v");
}

}  // namespace grader
