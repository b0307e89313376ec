#include "language/file_solution.hpp"

#include "language/lazy.hpp"
#include "language/students.hpp"
#include "language/toolchain.hpp"
#include "os/error.hpp"
#include "os/temp_dir.hpp"
#include "text/utf8.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

void name_function(Command& command, const Signature& signature) {
    command.arguments.insert(command.arguments.end(),
                             {signature.name, to_string(signature.returns)});
    for (const Parameter& parameter : signature.parameters)
        command.arguments.push_back(to_string(parameter.type));
    command.environment.push_back("GRADER_SIGNATURE=" + to_string(signature));
}

void offer_folder(Command& command, const fs::path& folder) {
    command.working_folder = folder;
    command.files.readable.push_back(folder);
    command.environment.push_back("GRADER_FOLDER=" + folder.string());
}

void set_up_for_programs(RunnerProgram& program, const RunnerSettings& settings) {
    program.runs_programs = true;
    program.command.environment.emplace_back("ONLINE_JUDGE=1");
    // One byte more, by which too much output shows.
    program.command.file_bytes = settings.output_bytes + 1;
    program.command.files.scratch = settings.scratch;
    if (!settings.scratch.empty()) program.command.working_folder = settings.scratch;
}

class FileSolution final : public Solution {
public:
    FileSolution(Submission submission, Language* language, const Task& task,
                 const Sandbox& sandbox)
        : submission_(std::move(submission)), language_(language), task_(task), sandbox_(sandbox) {
        if (language_ != nullptr) would_wait_ = language_->expect(submission_.path, task_);
    }

    std::string name() const override { return submission_.name; }
    std::string language() const override {
        return language_ != nullptr ? submission_.language->name : submission_.language_name;
    }
    std::string digest() override {
        read();
        return digest_;
    }
    std::string toolchain() const override { return language_->toolchain(); }
    bool can_share_process() const override { return language_->can_share_process(task_); }

    bool would_wait() const override { return would_wait_ && would_wait_(); }

    Preparation prepare() override {
        read();
        if (!preparation_) preparation_ = compile();
        return *preparation_;
    }

    std::unique_ptr<Runner> open(const RunnerSettings& settings) const override {
        RunnerProgram program = language_->runner(settings, task_);
        program.command.environment.push_back("GRADER_FILE=" + file_name());
        if (!own_files_.empty()) offer_folder(program.command, own_folder_.get()->path());
        if (task_.is_stdio) {
            set_up_for_programs(program, settings);
        } else {
            name_function(program.command, task_.signature);
        }
        if (task_.implicit_imports) program.command.environment.emplace_back("GRADER_IMPORTS=1");
        return make_process_runner(sandbox_, std::move(program), artifact_, settings.isolation,
                                   [this](const std::vector<int64_t>& offsets) {
                                       return language_->locate(artifact_, file_name(), offsets);
                                   });
    }

private:
    Submission submission_;
    Language* language_;
    const Task& task_;
    const Sandbox& sandbox_;
    std::function<bool()> would_wait_;
    std::optional<Preparation> preparation_;
    std::string digest_;
    Source source_;
    std::string artifact_;
    std::map<std::string, std::string> own_files_;
    mutable Lazy<std::unique_ptr<TempDir>> own_folder_{[this] {
        auto folder = std::make_unique<TempDir>();
        for (const auto& [path, bytes] : own_files_)
            write_file_and_folders(folder->path() / path, bytes);
        return folder;
    }};

    std::string file_name() const {
        return escape_invalid_utf8(submission_.path.filename().string());
    }

    /// Once, so that the digest is that of what is judged, even if the file changes meanwhile.
    void read() {
        if (preparation_ || !digest_.empty()) return;
        preparation_ = submission_.settled;
        if (!preparation_ && language_ == nullptr)
            preparation_ = {Preparation::Kind::unsupported_language,
                            language() + " is not supported"};
        if (preparation_) return;
        try {
            const size_t max_bytes =
                submission_.language->is_source ? max_source_bytes : max_plugin_bytes;
            source_ = submission_.source
                          ? std::move(*submission_.source)
                          : Source{file_name(), read_input_file(submission_.path, max_bytes)};
            if (submission_.student_folder) add_companions(source_, submission_);
        } catch (const InputError& error) {
            // Only its size is the author's fault.
            const bool is_readable = ::access(submission_.path.c_str(), R_OK) == 0;
            preparation_ = {
                is_readable ? Preparation::Kind::compile_error : Preparation::Kind::unreadable,
                error.what()};
            return;
        }
        // Messages show the file's name, so under a student's name it counts too.
        digest_ =
            digest_of(!source_.path.empty() ? source_.bytes + encode(companions_value(source_))
                                            : source_.bytes);
        own_files_ = std::move(source_.own_files);
        if (!own_files_.empty())
            digest_ = digest_of(ProgramFiles{.path = {}, .files = own_files_, .entry = digest_});
    }

    Preparation compile() {
        Compiled compiled = language_->compile(source_, task_);
        source_ = Source();
        if (compiled.errors) return {Preparation::Kind::compile_error, *compiled.errors};
        artifact_ = std::move(compiled.artifact);
        for (auto& [path, text] : compiled.files) own_files_[path] = std::move(text);
        return {};
    }
};

}  // namespace

std::unique_ptr<Solution> make_file_solution(Submission submission, Language* language,
                                             const Task& task, const Sandbox& sandbox) {
    return std::make_unique<FileSolution>(std::move(submission), language, task, sandbox);
}

}  // namespace grader
