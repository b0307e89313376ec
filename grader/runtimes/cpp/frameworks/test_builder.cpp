#include "runtimes/cpp/frameworks/test_program.hpp"
#include "runtimes/native/native_libraries.hpp"
#include "text/strings.hpp"
#include "value/digest.hpp"

namespace grader {
namespace {

/// The builder of C or of C++, with its objects.
struct NativeLanguage {
    NativeLanguage(std::string_view kind, const Part::Context& context)
        : owned(kind_named<BuilderKind>(kind).make(context)) {}

    std::unique_ptr<Builder> owned;
    NativeBuilder& builder = static_cast<NativeBuilder&>(*owned);
    ObjectCompiler objects{builder};
};

/// For C++, and for C, whose flags follow `-x c`. They make one program, and so share what concerns
/// the linker.
std::pair<Target, Target> targets_of_cpp_and_c(const Target& target) {
    const Words mark{"-x", "c"};
    const Words& all = target.flags;
    const auto split = std::search(all.begin(), all.end(), mark.begin(), mark.end());
    const Words of_cpp(all.begin(), split);
    const Words of_c(split == all.end() ? split : split + std::ssize(mark), all.end());
    const auto with_sanitizers = [&](Words flags, const Words& others) {
        std::ranges::copy_if(others, std::back_inserter(flags), [](const std::string& flag) {
            return flag.starts_with("-fsanitize") || flag.starts_with("-fno-sanitize");
        });
        Target own = target;
        own.flags = std::move(flags);
        return own;
    };
    Target cpp = with_sanitizers(of_cpp, of_c);
    append(cpp.flags, libraries_and_others(of_c).first);
    for (const auto& folder : folders_in(of_c, {"-L"})) append(cpp.flags, {"-L", folder.second});
    return {std::move(cpp), with_sanitizers(of_c, of_cpp)};
}

class CppTestBuilder final : public Builder {
public:
    CppTestBuilder(const Context& shared, const CppFramework& framework)
        : Builder(shared), framework_(framework), cpp_("cpp", shared) {}

    OtherSteps follow_commands() override { return cpp_.builder.follow_commands(); }

    std::string version() override {
        const std::string compiler = ", " + cpp_.builder.version();
        if (const auto& headers = installed_.get(); !headers.empty()) {
            const std::string name = framework_.title + " " + framework_.number(headers[0]);
            return std::string(trim(name)) + compiler;
        }
        const CppFramework::Edition& usual = framework_.editions.back();
        if (!framework_.may_come_with_tests()) throw_missing(usual);
        return framework_.title + " only where tests bring it (" + usual.how_to_install + ")" +
               compiler;
    }

    Compiled build(const SourceSet& sources, const Target& target) override {
        if (target.tests.empty()) return {};
        const TestedFiles tested(sources, target, framework_, include_folders(target.libraries));
        require_edition(tested, target);
        const std::pair<Target, Target> targets = targets_of_cpp_and_c(target);
        const bool has_c = std::ranges::any_of(
            tested.outlines, [](const auto& file) { return file.first.ends_with(".c"); });
        const Words provided(target.provided.begin(), target.provided.end());
        const std::string key = digest_of_fields(
            {{"framework", framework_.title + pack_files(adapters_.get())},
             {"installed", join(transformed(installed_.get(), file_identity), "\n")},
             {"cpp", cpp_.builder.identity_for(targets.first)},
             {"c", has_c ? c_.get()->builder.identity_for(targets.second) : ""},
             {"tests", join(target.tests, "\n")},
             {"provided", join(provided, "\n")},
             {"files", pack_files(sources.files)}});
        Compiled compiled = compile_cached(resources().cache, key, target, [&] {
            const auto folder_of = [](const fs::path& header) { return header.parent_path(); };
            return CppTestProgram(
                       framework_, tested,
                       {cpp_.builder, cpp_.objects,
                        [this]() -> ObjectCompiler& { return c_.get()->objects; }, targets.first,
                        targets.second, adapters_.get(), transformed(installed_.get(), folder_of)})
                .build();
        });
        if (compiled.errors) return {.errors = with_plain_paths(*compiled.errors)};
        compiled.needs = cpp_.builder.needs_of(sources, targets.first);
        compiled.needs.shown_names = {{companions_folder, ""}};
        for (const auto& [path, bytes] : sources.files) {
            if (tested.files.contains(path) && !framework_.owns(fs::path(path).filename()))
                compiled.files[path] = bytes;
        }
        compiled.files[output_path] = compiled.artifact;
        return compiled;
    }

    std::string locate(const std::string& artifact, const std::string& /*file_name*/,
                       const std::vector<int64_t>& offsets) override {
        const std::string places = cpp_.builder.locate_in(artifact, offsets, companions_folder, "");
        std::string own;
        for (const std::string_view line : split_lines(places)) {
            const std::string_view path = line.substr(0, line.rfind(':'));
            if (!line.empty() && !framework_.owns(path.substr(path.find_last_of(" /") + 1)))
                own.append("\n").append(line);
        }
        return own;
    }

private:
    const CppFramework& framework_;
    NativeLanguage cpp_;
    Lazy<InstalledTools> c_tools_{[this] { return InstalledTools::find(definition_of_c()); }};
    Lazy<std::unique_ptr<NativeLanguage>> c_{[this] {
        return std::make_unique<NativeLanguage>(
            "c", Context{definition_of_c(), resources(), c_tools_, context().libraries});
    }};
    /// The editions' headers, with the suite's own first.
    Lazy<std::vector<fs::path>> installed_{[this] {
        std::vector<fs::path> headers;
        for (const fs::path& folder : include_folders(context().libraries)) {
            for (const CppFramework::Edition& edition : framework_.editions) {
                for (const fs::path& file :
                     {folder / edition.header, folder / fs::path(edition.header).filename()}) {
                    if (is_existing_file(file)) headers.push_back(file);
                }
            }
        }
        return headers;
    }};
    Lazy<Files> adapters_{[this] {
        Files files;
        for (const fs::path& file : list_folder(resources().runtime_folder / "adapters"))
            files[file.filename()] = read_own_file(file);
        return files;
    }};

    const LanguageSpec& definition_of_c() const {
        const LanguageSpec* definition = resources().languages->find("c");
        if (definition == nullptr) throw JudgeError("c is not defined");
        return *definition;
    }

    static std::string with_plain_paths(const std::string& text) {
        return replace_all(replace_all(text, "grader-bracketed/../", ""), companions_folder, "");
    }

    [[noreturn]] void throw_missing(const CppFramework::Edition& edition) const {
        throw MissingToolchain(framework_.title + " is not installed, with " + edition.header +
                               ": " + edition.how_to_install);
    }

    std::vector<fs::path> include_folders(const Libraries& libraries) {
        std::vector<fs::path> folders = include_folders_of(libraries);
        append(folders, cpp_.builder.compiler().facts().include_folders);
        return folders;
    }

    /// Tests may name several, of which a condition picks one.
    void require_edition(const TestedFiles& tested, const Target& target) {
        const CppFramework::Edition* missing = nullptr;
        for (const CppFramework::Edition& edition : framework_.editions) {
            const auto is_its_header = [&](const fs::path& file) {
                return file.filename() == fs::path(edition.header).filename();
            };
            const bool is_named = std::ranges::any_of(tested.outlines, [&](const auto& file) {
                return target.provided.contains(file.first) &&
                       std::ranges::any_of(file.second.includes, is_its_header);
            });
            if (!is_named) continue;
            if (std::ranges::any_of(installed_.get(), is_its_header) ||
                std::ranges::any_of(target.provided, is_its_header))
                return;
            missing = &edition;
        }
        if (missing != nullptr) throw_missing(*missing);
    }
};

}  // namespace

std::unique_ptr<Builder> make_cpp_test_builder(const Part::Context& context,
                                               const CppFramework& framework) {
    return std::make_unique<CppTestBuilder>(context, framework);
}

}  // namespace grader
