#include "cli/output_file.hpp"

#include <algorithm>
#include <utility>

#include "cli/interrupt.hpp"
#include "engine/toolchains.hpp"
#include "os/error.hpp"
#include "os/fd.hpp"

namespace grader {

OutputFile::OutputFile(std::string name, const std::vector<fs::path>& inputs)
    : name_(std::move(name)) {
    if (name_ == "-") return;
    require_writable(name_);
    if (fs::exists(name_) && built_in_languages().file_types().is_solution(name_)) {
        throw InputError("will not overwrite " + name_ + ", which is source code");
    }
    const bool holds_json_input = std::ranges::any_of(
        inputs, [](const fs::path& input) { return lowercase_extension(input) == ".json"; });
    for (const fs::path& input : inputs) {
        std::error_code absent;
        if (fs::is_regular_file(input, absent) && fs::equivalent(name_, input, absent)) {
            throw InputError("will not overwrite " + name_ + ", which is an input of this command");
        }
        // Every JSON file in a suite's folder is part of that suite.
        if (lowercase_extension(name_) == ".json" && fs::is_directory(input, absent) &&
            holds_json_input && fs::equivalent(fs::absolute(name_).parent_path(), input, absent)) {
            throw InputError("will not write " + name_ +
                             " into the suite's folder, where it would become part of the suite");
        }
    }
}

void OutputFile::write(std::string_view bytes) const {
    write_pieces([&](const auto& sink) { sink(bytes); });
}

void OutputFile::write_pieces(const std::function<void(const TextSink&)>& produce) const {
    const auto fill = [&](int file) {
        const std::string shown = name_ == "-" ? "standard output" : name_;
        std::string pending;
        produce([&](std::string_view piece) {
            pending += piece;
            if (pending.size() >= 64 * kibibyte) write_all(file, std::exchange(pending, {}), shown);
        });
        write_all(file, pending, shown);
    };
    if (name_ == "-") return fill(STDOUT_FILENO);
    // A draft is finished or removed, but Ctrl-C must end a wait for a pipe's reader.
    std::optional<InterruptScope> interrupts;
    if (!is_written_in_place(name_)) interrupts.emplace();
    write_output_file(name_, fill);
}

}  // namespace grader
