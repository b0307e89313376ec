#include "engine/large_files.hpp"

#include <atomic>
#include <future>

#include "model/file_facts.hpp"
#include "os/machine.hpp"

namespace grader {
namespace {

std::vector<const FileContent*> large_files_of(const Suite& suite) {
    std::vector<const FileContent*> large;
    const auto consider = [&](const FileContent& content) {
        const fs::path* file = file_of(content);
        std::error_code absent;
        if (file != nullptr && fs::file_size(*file, absent) >= 256 * kibibyte && !absent)
            large.push_back(&content);
    };
    for (const Case& test : suite.cases) {
        const auto* program = std::get_if<ProgramCase>(&test.body);
        if (program == nullptr) continue;
        consider(program->input);
        if (program->answer) consider(*program->answer);
    }
    return large;
}

}  // namespace

void digest_large_files(const Suite& suite, CompileCache& cache) {
    const std::vector<const FileContent*> files = large_files_of(suite);
    if (files.empty()) return;
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t index = next++; index < files.size(); index = next++) {
            const bool is_temporary =
                suite.storage && is_within(*file_of(*files[index]), suite.storage->path());
            learn_facts(*files[index], {[&](const std::string& key) { return cache.find(key); },
                                        [&](const std::string& key, const std::string& facts) {
                                            if (!is_temporary) cache.store(key, ByteSource(facts));
                                        }});
        }
    };
    const size_t threads = std::min(static_cast<size_t>(usable_cores()), files.size());
    std::vector<std::future<void>> others;
    // With both policies, it does without a thread that it cannot start.
    while (others.size() + 1 < threads)
        others.push_back(std::async(std::launch::async | std::launch::deferred, work));
    work();
    for (std::future<void>& other : others) other.get();
}

}  // namespace grader
