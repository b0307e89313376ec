#include "toolchain/submitted_solution.hpp"

#include "os/temp_dir.hpp"
#include "submission/definitions.hpp"
#include "submission/files.hpp"
#include "submission/neighbours.hpp"
#include "text/strings.hpp"
#include "toolchain/provided_text.hpp"
#include "toolchain/whose_fault.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

void name_function(Command& command, const Target& target) {
    const Signature& signature = target.signature();
    command.arguments.insert(command.arguments.end(),
                             {signature.name, to_string(signature.returns)});
    for (const Parameter& parameter : signature.parameters)
        command.arguments.push_back(to_string(parameter.type));
    command.environment.push_back("GRADER_SIGNATURE=" + to_string(signature));
    for (std::string& variable : environment_of(target.function.value()))
        command.environment.push_back(std::move(variable));
    if (target.takes_json) command.environment.emplace_back("GRADER_JSON=1");
}

void offer_folder(LaunchPlan& plan, const fs::path& folder) {
    plan.command.working_folder = folder;
    plan.command.files.readable.push_back(folder);
    plan.command.environment.push_back("GRADER_FOLDER=" + folder.string());
    plan.shown_names[folder.string() + "/"] = "";
}

void set_up_for_programs(LaunchPlan& plan, const RunnerSettings& settings) {
    plan.runs_programs = true;
    plan.command.environment.emplace_back("ONLINE_JUDGE=1");
    // One byte more, by which too much output shows.
    plan.command.file_bytes = std::max(settings.output_bytes, settings.file_bytes) + 1;
    plan.command.files.scratch = settings.scratch;
    if (settings.is_unbuffered) plan.command.environment.emplace_back("GRADER_UNBUFFERED=1");
    if (settings.working_folder.empty()) return;
    plan.command.working_folder = settings.working_folder;
    plan.command.files.readable.push_back(settings.working_folder);
    if (!settings.scratch.empty())
        plan.command.environment.push_back("TMPDIR=" + settings.working_folder.string());
}

/// Each part is left out where there is none, so that stored results keep their digests.
std::string digest_of_source(const Source& source, bool shows_path, const std::string& settings) {
    std::string digest =
        digest_of(shows_path ? source.bytes + encode(companions_value(source)) : source.bytes);
    if (source.files.size() > source.companions.size() + 1)
        digest = digest_of(digest + pack_files(source.files));
    return settings.empty() ? digest : digest_of(digest + settings);
}

class SubmittedSolution final : public Solution {
public:
    SubmittedSolution(Submission submission, SelfTestedLanguage* language, SolutionTerms terms,
                      const Sandbox& sandbox, const ReadOptions& options)
        : submission_(std::move(submission)),
          language_(language),
          terms_(std::move(terms)),
          sandbox_(sandbox),
          options_(options),
          preparation_(submission_.settled) {
        if (!preparation_) would_wait_ = language_->get().expect(submission_.path, terms_.target);
    }

    std::string name() const override { return submission_.name; }
    std::string language() const override { return submission_.language; }
    std::string digest() override {
        read();
        return digest_;
    }
    std::string toolchain() const override { return language_->get().toolchain(); }
    std::string remark() const override {
        return std::string(trim(encoding_fault_ + "\n" + missed_neighbour_));
    }
    std::string encoding_fault() const override { return encoding_fault_; }
    bool can_share_process() const override {
        return language_ != nullptr && language_->get().can_share_process(terms_.target);
    }
    bool needs_answer_lengths() const override { return needs_answer_lengths_; }
    bool would_wait() const override { return would_wait_ && would_wait_(); }

    Preparation prepare() override {
        read();
        if (!preparation_) preparation_ = compile();
        return *preparation_;
    }

    std::optional<std::string> errors_without_provided_text() override {
        if (source_.files.empty()) return std::nullopt;
        return grader::errors_without_provided_text(
            preparation_.value().message, source_, provided(), [this](const Source& source) {
                return language_->get().compile(source, terms_.target);
            });
    }

    std::string without_provided_lines(std::string text) const override {
        return provided_lines_->get().removed_from(text);
    }

    std::unique_ptr<Runner> open(const RunnerSettings& settings) const override {
        const Target& target = terms_.target;
        const Placement placement{files_.empty() ? fs::path() : folder_->get()->path(), entry_};
        LaunchPlan plan = language_->get().launch_plan(settings, target, placement);
        plan.sums_output_streams = terms_.sums_output_streams;
        plan.may_be_unable =
            target.implicit_imports || (target.function && !target.function->nodes.empty());
        plan.command.environment.push_back("GRADER_FILE=" + entry_.filename().string());
        if (!files_.empty()) offer_folder(plan, placement.folder);
        if (target.is_program()) {
            set_up_for_programs(plan, settings);
        } else {
            name_function(plan.command, target);
            if (has_wrapper_) plan.command.environment.emplace_back("GRADER_WRAPPER=1");
        }
        if (target.implicit_imports) plan.command.environment.emplace_back("GRADER_IMPORTS=1");
        return make_sandboxed_runner(sandbox_, std::move(plan), artifact_, settings.isolation,
                                     [this](const std::vector<int64_t>& offsets) {
                                         return language_->get().locate(artifact_,
                                                                        entry_.filename(), offsets);
                                     });
    }

    const ProgramFiles& files() const override { return kept_; }

private:
    Submission submission_;
    SelfTestedLanguage* language_;
    SolutionTerms terms_;
    const Sandbox& sandbox_;
    const ReadOptions& options_;
    std::optional<Preparation> preparation_;
    std::function<bool()> would_wait_;
    std::string digest_;
    std::string encoding_fault_;
    std::string missed_neighbour_;
    Source source_;
    fs::path entry_;
    std::string artifact_;
    bool needs_answer_lengths_ = false;
    bool has_wrapper_ = false;
    Files files_;
    ProgramFiles kept_;
    mutable std::optional<Lazy<std::unique_ptr<TempDir>>> folder_{
        std::in_place, [this] {
            auto folder = std::make_unique<TempDir>();
            write_files(folder->path(), files_);
            return folder;
        }};

    mutable std::optional<Lazy<ProvidedLines>> provided_lines_{
        std::in_place, [this] { return ProvidedLines(provided(), files_); }};

    const Files& provided() const { return terms_.project->provided_for(submission_.language); }

    /// Once, so that the digest is that of what is judged, even if the files change meanwhile.
    void read() {
        if (preparation_ || !digest_.empty()) return;
        const LanguageSpec& spec = language_->spec();
        try {
            if (!spec.is_required) toolchain();
            ProgramFiles files = read_files(submission_, spec.files, options_.closed);
            const bool is_alone = !submission_.files && !submission_.folder;
            submission_.files.reset();
            require_size(files);
            apply_project_rules(files, *terms_.project, spec.files);
            if (is_alone) missed_neighbour_ = remark_on_neighbours(files, spec.files);
            const bool shows_path = files.is_folder;
            source_ = decode_files(std::move(files), spec, options_.encoding);
            const bool is_recoded = options_.encoding && source_.text != source_.bytes;
            digest_ = digest_of_source(source_, shows_path,
                                       spec.digest + (is_recoded ? source_.text : ""));
            encoding_fault_ = source_.encoding_remark;
            entry_ = source_.path;
        } catch (const MissingToolchain& missing) {
            preparation_ = {Preparation::Kind::unsupported_language,
                            spec.id() + " is not supported on this machine: " + missing.what()};
        } catch (const InputError& error) {
            // Whatever else is wrong with its files is the author's fault.
            const bool is_readable = ::access(submission_.path.c_str(), R_OK) == 0;
            preparation_ = {
                is_readable ? Preparation::Kind::compile_error : Preparation::Kind::unreadable,
                error.what()};
        }
    }

    void require_size(const ProgramFiles& program) const {
        int64_t bytes = 0;
        for (const auto& file : program.files) bytes += std::ssize(file.second);
        if (bytes <= terms_.max_source_bytes.value_or(bytes)) return;
        throw InputError("its files hold " + std::to_string(bytes) +
                         " bytes, and the problem's limit on code (limits.code) is " +
                         std::to_string(*terms_.max_source_bytes));
    }

    Preparation compile() {
        if (auto clash = why_names_clash(source_.files))
            return {Preparation::Kind::compile_error, *clash};
        Compiled compiled = language_->compile(source_, terms_.target, terms_.project);
        if (compiled.errors) {
            require_promised_crates(language_->get(), source_, terms_.target, *compiled.errors);
            return {Preparation::Kind::compile_error, *compiled.errors};
        }
        Source source = std::exchange(source_, {});
        artifact_ = std::move(compiled.artifact);
        has_wrapper_ = !terms_.target.is_program() &&
                       places_of_function(source.text, source.path, terms_.target.signature().name)
                           .has_wrapper;
        needs_answer_lengths_ = language_->get().needs_answer_lengths(artifact_);
        files_ = std::move(compiled.files);
        if (terms_.keeps_files)
            kept_ = {{}, terms_.project->run.empty() ? source.files : files_, source.path};
        if (source.files.size() > 1) files_.merge(source.files);
        if (auto clash = why_names_clash(files_)) return {Preparation::Kind::compile_error, *clash};
        return {};
    }
};

}  // namespace

std::unique_ptr<Solution> make_submitted_solution(Submission submission,
                                                  SelfTestedLanguage* language, SolutionTerms terms,
                                                  const Sandbox& sandbox,
                                                  const ReadOptions& options) {
    return std::make_unique<SubmittedSolution>(std::move(submission), language, std::move(terms),
                                               sandbox, options);
}

}  // namespace grader
