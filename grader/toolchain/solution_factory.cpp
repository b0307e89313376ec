#include "toolchain/solution_factory.hpp"

#include "text/strings.hpp"
#include "toolchain/answer_files.hpp"
#include "toolchain/compile_flags.hpp"
#include "toolchain/self_tested_language.hpp"
#include "toolchain/submitted_solution.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

Target target_of(const Task& task, const std::string& language) {
    Target target{interface_of(task)};
    const auto* function = std::get_if<FunctionTask>(&task.kind);
    target.takes_json = function != nullptr && function->takes_json;
    target.implicit_imports = task.implicit_imports;
    if (const auto flags = task.compile_flags.find(language); flags != task.compile_flags.end())
        target.flags = flags->second;
    CompileLimits& limits = target.limits;
    limits.cpu_time = std::max(
        limits.cpu_time, std::chrono::ceil<std::chrono::seconds>(
                             std::chrono::milliseconds(task.least_compile_time_ms.value_or(0))));
    limits.memory_bytes =
        std::max(limits.memory_bytes,
                 static_cast<uint64_t>(task.least_compile_memory_mb.value_or(0)) * mebibyte);
    return target;
}

/// What keeps a submission from being judged, whatever its files hold.
std::optional<Preparation> obstacle_to(const std::string& language,
                                       const SelfTestedLanguage* supported, const Task& task) {
    if (!task.languages.empty() && std::ranges::count(task.languages, language) == 0)
        return {
            {Preparation::Kind::compile_error,
             "it is in " + language + ", and this suite takes only " + join(task.languages, ", ")}};
    if (const auto reason = task.unjudged_languages.find(language);
        reason != task.unjudged_languages.end())
        return {{Preparation::Kind::unsupported_language,
                 language + " is not supported here: " + reason->second}};
    if (supported == nullptr)
        return {{Preparation::Kind::unsupported_language,
                 language + " is not supported; --languages can define it"}};
    if (!target_of(task, language).is_program() && !supported->judges_functions())
        return {{Preparation::Kind::unsupported_language,
                 language + " is not supported for functions, as it is defined; it can solve "
                            "suites of whole programs"}};
    return std::nullopt;
}

}  // namespace

SolutionFactory::SolutionFactory(const LanguageTable& table, Resources resources,
                                 ReadOptions options)
    : table_(table), resources_(std::move(resources)), options_(std::move(options)) {
    resources_.languages = &table;
}

SolutionFactory::~SolutionFactory() = default;

SelfTestedLanguage& SolutionFactory::language_for(const LanguageSpec& spec) {
    std::unique_ptr<SelfTestedLanguage>& language = languages_[spec.id()];
    if (!language) language = std::make_unique<SelfTestedLanguage>(spec, resources_);
    return *language;
}

SelfTestedLanguage& SolutionFactory::project_in(const std::string& language,
                                                const ProjectRules& rules) {
    const LanguageSpec* spec = table_.find(language);
    if (spec == nullptr) {
        const FileType* known = table_.file_types().find(language);
        const LanguageSpec bare{.files = known != nullptr ? *known : FileType{language},
                                .toolchains = {{}}};
        spec = &bare_specs_.emplace(language, bare).first->second;
    }
    const ProjectRules commands{.provided = rules.provided_for(language),
                                .build = rules.build,
                                .run = rules.run,
                                .starts_tools = rules.starts_tools};
    std::unique_ptr<SelfTestedLanguage>& project =
        languages_[encode(Array{{language}, {digest_of(commands)}, {rules.starts_tools}})];
    if (!project) project = std::make_unique<SelfTestedLanguage>(*spec, commands, resources_);
    return *project;
}

std::unique_ptr<Solution> SolutionFactory::make(Submission submission, const Task& task) {
    if (submission.language == answers_language) return make_answer_files(std::move(submission));
    const LanguageSpec* spec = table_.find(submission.language);
    SelfTestedLanguage* language = !task.project.run.empty()
                                       ? &project_in(submission.language, task.project)
                                   : spec != nullptr ? &language_for(*spec)
                                                     : nullptr;
    if (!submission.settled) submission.settled = obstacle_to(submission.language, language, task);
    if (*last_rules_ != task.project) last_rules_ = std::make_shared<ProjectRules>(task.project);
    const ProgramTask* program = task.program();
    SolutionTerms terms{target_of(task, submission.language), task.max_source_bytes,
                        task.sums_output_streams, last_rules_,
                        program != nullptr && program->lays_out_solution()};
    if (spec != nullptr) check_compile_flags(*spec, task);
    return make_submitted_solution(std::move(submission), language, std::move(terms),
                                   resources_.sandbox, options_);
}

std::optional<std::string> SolutionFactory::toolchain_of(const std::string& language,
                                                         const ProjectRules& rules) {
    const LanguageSpec* spec = table_.find(language);
    if (language.empty() || (spec == nullptr && rules.run.empty())) return std::nullopt;
    try {
        return (rules.run.empty() ? language_for(*spec) : project_in(language, rules))
            .get()
            .toolchain();
    } catch (const JudgeError&) {
        return std::nullopt;  // Its solutions say why.
    }
}

void SolutionFactory::precompile() {
    for (const LanguageSpec& spec : table_.supported()) language_for(spec).get().precompile();
}

}  // namespace grader
