#include "launch/sandboxed_runner.hpp"

#include <sys/statvfs.h>

#include <algorithm>
#include <span>

#include "launch/connection.hpp"
#include "launch/reply.hpp"
#include "launch/reused_servers.hpp"
#include "launch/spare_runtimes.hpp"
#include "launch/stream_files.hpp"
#include "os/error.hpp"
#include "os/temp_dir.hpp"
#include "text/strings.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

class NothingToLoad final : public Execution {
public:
    Outcome wait() override { return {{}, Reply{ReplyKind::ready, {}, {""}}}; }
};

/// A child that exits moves a shared file's offset back by what its parent had buffered, so that a
/// shell would read its commands twice. Gives nothing for an input that no pipe can hold.
Fd piped_copy_of(const ByteSource* input) {
    Pipe pipe = make_pipe();
    if (input == nullptr) return std::move(pipe.read);
    const auto bytes = static_cast<int>(std::min<uint64_t>(input->size(), 2 * mebibyte));
    if (input->size() > mebibyte || ::fcntl(pipe.write.get(), F_SETPIPE_SZ, bytes) < 0) return {};
    write_all(pipe.write.get(), input->part(0, mebibyte), "the input of the case");
    return std::move(pipe.read);
}

/// Why no program could now write in `folder`, as when a cleaner of old files has removed it.
std::optional<std::string> why_unwritable(const fs::path& folder) {
    constexpr size_t least_bytes = 64 * kibibyte;
    struct statvfs disk {};
    if (folder.empty()) return std::nullopt;
    if (::statvfs(folder.c_str(), &disk) != 0)
        return errno == ENOENT ? std::optional("the case's folder has been removed from outside")
                               : std::nullopt;
    const bool has_entries = disk.f_files == 0 || disk.f_favail > 0;
    if (has_entries && (disk.f_blocks == 0 || disk.f_bavail * disk.f_frsize >= least_bytes))
        return std::nullopt;
    // Root may still have room.
    const Fd trial(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600));
    if ((trial ? ::posix_fallocate(trial.get(), 0, least_bytes) : errno) != ENOSPC)
        return std::nullopt;
    return "the disk of the case's folder is full; make room in TMPDIR";
}

class SandboxedRunner final : public Runner {
public:
    SandboxedRunner(const Sandbox& sandbox, LaunchPlan plan, const std::string& artifact,
                    Isolation isolation, Locator locate)
        : sandbox_(sandbox),
          plan_(std::move(plan)),
          artifact_(artifact),
          isolation_(starts_processes() ? Isolation::process : isolation),
          locate_(std::move(locate)) {
        if (plan_.temporary_bytes > 0) make_temporary_folder();
    }

    std::unique_ptr<Execution> start(const Invocation& invocation) override {
        const bool is_plain = plan_.way == LaunchPlan::Way::plain_exec;
        const bool takes_command_line = is_plain && plan_.runs_programs;
        if (takes_command_line && invocation.arguments.empty()) return nothing_to_load();
        if (const fs::path& folder = plan_.command.profile.temporary; temporary_) {
            if (const int error = is_existing_folder(folder) ? empty_folder(folder) : ENOENT)
                throw_errno("cannot empty " + folder.string(), error);
        }
        // A process that cannot fork takes its streams when it starts.
        const bool takes_pipes = !forks() && invocation.input_pipe >= 0;
        is_single_use_ = is_plain || takes_pipes || isolation_ == Isolation::process;
        if (connection_ && may_leave_files_open() && !connection_->close_leftover_files())
            connection_.reset();
        if (!connection_ && !is_single_use_ && plan_.spares != nullptr) take_spare();
        const fs::path input_file = file_for_input(invocation);
        const ByteSource* copied = input_file.empty() ? invocation.input : nullptr;
        if (plan_.runs_programs) {
            if (!files_) files_.emplace();
            files_->refill(copied);
        }
        const auto connect = [&] {
            const Fd other = other_standard_input(input_file, copied);
            const int input = other ? other.get() : files_ ? files_->input() : -1;
            auto started = std::make_unique<Connection>(
                sandbox_,
                takes_command_line ? with_command_line(invocation.arguments, input_file) : plan_,
                artifact_, takes_pipes ? invocation.input_pipe : input,
                takes_pipes ? invocation.output_pipe : output_file());
            started->make_ready(plan_, artifact_);
            connection_ = std::move(started);
            // A runner's runtime may have printed a warning of its own.
            if (!is_plain && files_ && size_of_file(output_file()) > 0) files_->refill(copied);
        };
        if (takes_pipes || !connection_) connect();
        // Processes that write to a memory file at once would overwrite each other.
        if (starts_processes() && files_) ::fcntl(output_file(), F_SETFL, O_APPEND);
        if (!connection_->send(invocation, plan_.max_resident_bytes)) {
            connect();
            if (!connection_->send(invocation, plan_.max_resident_bytes))
                throw_errno("the runner is gone, perhaps killed from outside");
        }
        output_bytes_ = invocation.bounds.output_bytes;
        return std::make_unique<Pending>(*this);
    }

private:
    class Pending final : public Execution {
    public:
        explicit Pending(SandboxedRunner& runner) : runner_(runner) {}
        Outcome wait() override { return runner_.finish(); }

    private:
        SandboxedRunner& runner_;
    };

    const Sandbox& sandbox_;
    LaunchPlan plan_;
    const std::string& artifact_;
    Isolation isolation_;
    Locator locate_;
    std::optional<TempDir> temporary_;
    std::optional<TempDir> input_folder_;
    std::optional<StreamFiles> files_;
    std::unique_ptr<Connection> connection_;
    bool is_single_use_ = false;
    uint64_t output_bytes_ = 0;
    /// By name: what is wrong with it, if it is missing.
    std::map<std::string, std::string> libraries_;

    bool starts_processes() const { return plan_.command.profile.children == Children::tree; }

    void make_temporary_folder() {
        Command& command = plan_.command;
        command.profile.temporary = fs::canonical(temporary_.emplace().path()) / "tmp";
        fs::create_directory(command.profile.temporary);
        std::erase_if(command.environment,
                      [](const std::string& variable) { return variable.starts_with("TMPDIR="); });
        command.environment.push_back("TMPDIR=" + command.profile.temporary.string());
    }

    int output_file() const { return files_ ? files_->output() : -1; }
    bool forks() const { return plan_.way == LaunchPlan::Way::fork_server; }
    bool may_leave_files_open() const {
        return plan_.runs_programs && !forks() && plan_.command.working_folder != "/";
    }

    void take_spare() {
        SpareRuntimes::Spare spare = plan_.spares->take(sandbox_, plan_);
        if (!spare.connection) return;
        try {
            spare.connection->make_ready(plan_, artifact_);
        } catch (const JudgeError&) {
            return;  // It may have been killed while it waited. A new one shows any other fault.
        }
        files_ = std::move(spare.files);
        connection_ = std::move(spare.connection);
    }

    /// Empty where the program is to read a copy in memory.
    fs::path file_for_input(const Invocation& invocation) {
        const bool needs_path = plan_.input_form == LaunchPlan::InputForm::path;
        if (plan_.input_form == LaunchPlan::InputForm::copy || invocation.input == nullptr)
            return {};
        // A link is not followed, since the solver may go by its extension.
        if (invocation.input_file != nullptr && (needs_path || invocation.input->size() > mebibyte))
            return fs::absolute(*invocation.input_file);
        if (!needs_path) return {};
        if (!input_folder_) input_folder_.emplace();
        fs::path file = fs::absolute(input_folder_->path()) / "input";
        invocation.input->copy_to(file);
        return file;
    }

    /// Nothing where the memory file serves.
    Fd other_standard_input(const fs::path& input_file, const ByteSource* copied) const {
        if (input_file.empty() || plan_.input_form == LaunchPlan::InputForm::path)
            return starts_processes() && files_ ? piped_copy_of(copied) : Fd();
        Fd file(::open(input_file.c_str(), O_RDONLY | O_CLOEXEC));
        if (!file) throw_errno("cannot read " + input_file.string());
        return file;
    }

    LaunchPlan with_command_line(std::string_view arguments, const fs::path& input_file) const {
        LaunchPlan plan = plan_;
        if (!input_file.empty()) {
            plan.command.profile.readable.push_back(input_file);
            for (std::string& word : std::span(plan.command.arguments).subspan(1))
                word = replace_all(word, input_mark, input_file.native());
        }
        const Value words = decode(arguments).value();
        for (const Value& word : words.get<Array>())
            plan.command.arguments.push_back(word.get<std::string>());
        return plan;
    }

    /// Asks a runner of its own, which sees neither the solution nor any case.
    std::optional<std::string> why_missing(const std::string& library) {
        constexpr size_t longest_name = 64;
        const bool is_name = !library.empty() && library.size() <= longest_name &&
                             std::ranges::all_of(library, [](unsigned char letter) {
                                 return std::isgraph(letter) != 0;
                             });
        if (!plan_.may_be_unable || plan_.way == LaunchPlan::Way::plain_exec || !is_name)
            return std::nullopt;
        if (!libraries_.contains(library)) {
            LaunchPlan asking = plan_;
            asking.command.environment.push_back("GRADER_LIBRARY=" + library);
            libraries_[library] =
                Connection(sandbox_, asking, artifact_, -1, -1).make_ready(asking, artifact_);
        }
        return libraries_[library].empty() ? std::nullopt : std::optional(libraries_[library]);
    }

    Outcome finish() {
        Exchange exchange = connection_->await(output_file());
        if (plan_.sums_output_streams && files_ && exchange.ending.breach == Breach::none &&
            size_of_file(output_file()) + exchange.err.total > output_bytes_) {
            exchange.ending.breach = Breach::output;
        }
        std::optional<ParsedReply> parsed = parse_reply(exchange.reply.kept);
        const bool is_fit = parsed && parsed->is_reusable && !is_single_use_ &&
                            connection_->is_as_good_as_new(exchange.ending);
        if (!forks() && !is_fit) connection_.reset();
        if (parsed && !parsed->offsets.empty() && locate_)
            std::get<std::string>(parsed->reply.value.data) += locate_(parsed->offsets);
        Outcome outcome =
            outcome_of(exchange, parsed ? std::optional(std::move(parsed->reply)) : std::nullopt,
                       plan_, output_file());
        if (outcome.reply && outcome.reply->kind == ReplyKind::cannot_judge)
            outcome.obstacle = why_missing(outcome.reply->value.get<std::string>());
        if (!outcome.obstacle && plan_.runs_programs && exchange.ending.breach == Breach::none)
            outcome.obstacle = why_unwritable(plan_.command.profile.scratch);
        return outcome;
    }
};

}  // namespace

std::unique_ptr<Execution> nothing_to_load() {
    return std::make_unique<NothingToLoad>();
}

std::unique_ptr<Runner> make_sandboxed_runner(const Sandbox& sandbox, LaunchPlan plan,
                                              const std::string& artifact, Isolation isolation,
                                              Locator locate) {
    if (ReusedServers* servers = plan.servers)
        return servers->open(sandbox, std::move(plan), artifact);
    auto usual = std::make_unique<SandboxedRunner>(sandbox, plan, artifact, isolation, locate);
    if (plan.frugal_environment.empty()) return usual;
    for (const auto& variable : plan.frugal_environment) {
        const std::string start = variable.first + "=";
        std::erase_if(plan.command.environment, [&](const std::string& usual_value) {
            return usual_value.starts_with(start);
        });
        plan.command.environment.push_back(start + variable.second);
    }
    return with_frugal_rerun(
        std::move(usual),
        [&sandbox, &artifact, isolation, plan = std::move(plan), locate = std::move(locate)] {
            return std::make_unique<SandboxedRunner>(sandbox, plan, artifact, isolation, locate);
        });
}

}  // namespace grader
