// C# projects, as calls of the compiler. `dotnet build` would take seconds, and need NuGet.
#include <fnmatch.h>
#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <set>

#include "os/lists.hpp"
#include "runtimes/csharp/msbuild.hpp"
#include "submission/lexer.hpp"
#include "text/strings.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

/// Imports.cs and DriverRefusals.cs ask for these.
constexpr const char* no_added_usings = "-define:GRADER_OWN_IMPORTS";
constexpr const char* sdk_usings = "-define:GRADER_SDK_IMPORTS";
constexpr const char* invariant_culture = "-define:GRADER_INVARIANT";

/// Only .NET prepares anything.
bool is_mono(const ProjectContext& context) {
    return context.prepared.empty();
}

/// Loading the SDK's source generators takes time, and few programs have a use for them.
Words generator_settings(const Files& files, const ProjectContext& context) {
    const bool may_need_them = std::ranges::any_of(files, [](const auto& file) {
        const std::string& text = file.second;
        return contains(text, "GeneratedRegex") || contains(text, "JsonSerializable") ||
               contains(text, "LibraryImport");
    });
    if (!may_need_them || is_mono(context)) return {};
    return {"@" + (context.prepared / "generators.rsp").string()};
}

/// Without regard to case, as where most projects are written.
std::set<std::string> files_matching(const std::string& patterns, const fs::path& folder,
                                     const Files& files) {
    std::set<std::string> found;
    for (const std::string& written : msbuild_list(patterns)) {
        std::string pattern = replace_all(path_from(folder, written).string(), "[", "\\[");
        const int flags = FNM_CASEFOLD | (contains(pattern, "**") ? 0 : FNM_PATHNAME);
        pattern = replace_all(replace_all(pattern, "**/", "*"), "%20", " ");
        for (const auto& file : files) {
            if (::fnmatch(pattern.c_str(), file.first.c_str(), flags) == 0)
                found.insert(file.first);
        }
    }
    return found;
}

/// Files, each with the name that its item gives it, if any.
using ItemFiles = std::map<std::string, std::string>;

ItemFiles with_items(ItemFiles listed, const MsbuildProject& project, const std::string& kind,
                     const Files& files) {
    for (const MsbuildItem& item : project.items) {
        if (item.kind != kind) continue;
        const auto named_by = [&](const char* attribute) {
            return files_matching(item.value(attribute), project.path.parent_path(), files);
        };
        const std::set<std::string> excluded = named_by("exclude");
        for (const std::string& path : named_by("include")) {
            if (!excluded.contains(path)) listed[path] = item.value("logicalname");
        }
        for (const std::string& path : named_by("remove")) listed.erase(path);
    }
    return listed;
}

/// NET8_0, NET7_0_OR_GREATER and the like.
Words framework_symbols(const MsbuildProject& project) {
    const std::string framework =
        project.property("targetframework") + project.property("targetframeworks");
    int major = 0;
    if (!RE2::PartialMatch(framework, R"(^net(\d\d?)\.)", &major)) return {};
    Words symbols{"NET", "NETCOREAPP", fmt::format("NET{}_0", major)};
    for (const char* version : {"1_0", "1_1", "2_0", "2_1", "2_2", "3_0", "3_1"})
        symbols.push_back(fmt::format("NETCOREAPP{}_OR_GREATER", version));
    for (int version = 5; version <= major; ++version)
        symbols.push_back(fmt::format("NET{}_0_OR_GREATER", version));
    return symbols;
}

/// The file that the SDK generates for ImplicitUsings and the items `Using`.
std::string global_usings(const MsbuildProject& project) {
    std::map<std::string, Words> lines;
    if (project.is_on("implicitusings")) {
        for (const char* inner : {"", ".Collections.Generic", ".IO", ".Linq", ".Net.Http",
                                  ".Threading", ".Threading.Tasks"}) {
            const std::string name = std::string("System") + inner;
            lines[name].push_back("global using global::" + name + ";\n");
        }
    }
    for (const MsbuildItem& item : project.items) {
        if (item.kind != "using") continue;
        for (const std::string& name : msbuild_list(item.value("remove"))) lines.erase(name);
        const std::string manner = in_lowercase(item.value("static")) == "true" ? "static "
                                   : item.value("alias").empty()                ? ""
                                                                 : item.value("alias") + " = ";
        for (const std::string& name : msbuild_list(item.value("include")))
            lines[name].push_back(fmt::format("global using {}global::{};\n", manner, name));
    }
    std::string text;
    for (const auto& line : lines) text += join(line.second, "");
    return text;
}

class CsprojReader {
public:
    CsprojReader(const BuildRecipe& plain, const ProjectContext& context)
        : plain_(plain), recipe_{plain.files, plain.program}, context_(context) {}

    BuildRecipe read(const fs::path& manifest) {
        const MsbuildProject project = evaluate_msbuild(plain_.files, manifest);
        visited_.insert(manifest);
        CompileUnit unit = unit_of(project);
        // The entry has another name here, and a function's adapter wants it last.
        Words& sources = unit.source_lists[0];
        std::erase(sources, as_argument(plain_.program.main));
        sources.push_back(as_argument(plain_.program.main));
        unit.main = plain_.program.main;
        const std::string startup = project.property("startupobject");
        if (!context_.is_function && entry_declares(startup.substr(startup.rfind('.') + 1)))
            unit.settings.push_back("-main:" + startup);
        if (project.is_on("invariantglobalization")) unit.settings.emplace_back(invariant_culture);
        recipe_.program = std::move(unit);
        recipe_.remark = remark_on_packages(manifest, packages_);
        return std::move(recipe_);
    }

private:
    const BuildRecipe& plain_;
    BuildRecipe recipe_;
    const ProjectContext& context_;
    std::set<fs::path> visited_;
    Words packages_;

    /// A student's StartupObject may not take the place of a teacher's driver.
    bool entry_declares(const std::string& type) const {
        const auto tokens =
            tokens_of(plain_.files.at(plain_.program.main), syntax_of(context_.entry));
        for (size_t index = 0; index < tokens.size(); ++index) {
            if (has_code_at(tokens, index, {"class", type})) return true;
        }
        return false;
    }

    bool is_compiled_by_default(const MsbuildProject& project, const fs::path& path) const {
        const fs::path folder = project.path.parent_path();
        if (!project.uses_sdk || !project.is_on("enabledefaultitems") ||
            !project.is_on("enabledefaultcompileitems") || lowercase_extension(path) != ".cs" ||
            is_within(path, folder / "obj") || is_within(path, folder / "bin"))
            return false;
        // A project within its folder, as for tests, keeps its own files.
        const auto owner = nearest_file(plain_.files, path.parent_path(), "*.csproj");
        return owner && owner->parent_path() == folder;
    }

    void add_files(CompileUnit& unit, const MsbuildProject& project) const {
        ItemFiles by_default;
        for (const auto& file : plain_.files) {
            if (is_compiled_by_default(project, file.first)) by_default.emplace(file.first, "");
        }
        for (const auto& source : with_items(by_default, project, "compile", plain_.files))
            unit.source_lists[0].push_back(as_argument(source.first));
        for (const auto& [path, name] : with_items({}, project, "embeddedresource", plain_.files)) {
            const std::string inner = fs::path(path).lexically_relative(project.path.parent_path());
            const std::string usual_name =
                project.property("rootnamespace") + "." + replace_all(inner, "/", ".");
            unit.settings.push_back(fmt::format("-resource:{},{}", as_argument(path),
                                                name.empty() ? usual_name : name));
        }
    }

    /// Adds the libraries that it refers to.
    CompileUnit unit_of(const MsbuildProject& project) {
        CompileUnit unit{.main = {}, .settings = generator_settings(plain_.files, context_)};
        Words symbols = msbuild_list(project.property("defineconstants") + ";RELEASE");
        // Mono lacks what these symbols promise, and the last two options.
        if (!is_mono(context_)) append(symbols, framework_symbols(project));
        append(unit.settings, {no_added_usings, "-define:" + join(symbols, ";")});
        if (project.is_on("checkforoverflowunderflow")) unit.settings.emplace_back("-checked");
        if (!is_mono(context_) && project.is_on("nullable"))
            unit.settings.emplace_back("-nullable");
        if (!is_mono(context_) && in_lowercase(project.property("langversion")) == "preview")
            unit.settings.emplace_back("-langversion:preview");
        add_files(unit, project);
        if (std::string usings = global_usings(project); !usings.empty()) {
            const fs::path path = project.path.parent_path() / "grader_usings.cs";
            recipe_.files[path] = std::move(usings);
            recipe_.shown_paths.emplace_back(path, project.path);
            unit.source_lists[0].push_back(as_argument(path));
        }
        for (const MsbuildItem& item : project.items) {
            for (const std::string& name : msbuild_list(item.value("include"))) {
                if (item.kind == "packagereference") packages_.push_back(name);
                if (item.kind == "projectreference")
                    add_library(path_from(project.path.parent_path(), name));
            }
        }
        // A project also sees what its references refer to.
        for (const CompileUnit& library : recipe_.libraries)
            unit.settings.push_back(fmt::format("-r:{}/{}", output_folder, library.output_name));
        return unit;
    }

    void add_library(const fs::path& manifest) {
        if (!visited_.insert(manifest).second) return;
        if (visited_.size() > max_project_libraries + 1)
            throw ManifestError(fmt::format("it has over {} libraries", max_project_libraries));
        const MsbuildProject project = evaluate_msbuild(plain_.files, manifest);
        CompileUnit unit = unit_of(project);
        unit.output_name = project.property("assemblyname") + ".dll";
        recipe_.libraries.push_back(std::move(unit));
    }
};

/// What the SDK generates there repeats itself for each configuration.
bool is_sdk_output(const fs::path& path, const fs::path& entry) {
    const fs::path from_entry = path.lexically_normal().lexically_relative(entry.parent_path());
    return std::count(from_entry.begin(), from_entry.end(), "obj") > 0 &&
           contains(path.stem().string(), ".");
}

/// Mono's compiler has no global usings. They join the first line of code, so that no line moves.
BuildRecipe with_usings_for_mono(BuildRecipe recipe, const ProjectContext& context) {
    constexpr const char* usual =
        "using System; using System.Collections; using System.Collections.Generic; using "
        "System.IO; "
        "using System.Linq; using System.Numerics; using System.Text; "
        "using System.Text.RegularExpressions; using System.Threading; using "
        "System.Threading.Tasks; ";
    if (!context.is_function || !is_mono(context)) return recipe;
    std::string& text = recipe.files.at(recipe.program.main);
    for (const Token& token : tokens_of(text, syntax_of(recipe.program.main))) {
        if (!token.starts_line || token.is("#")) continue;
        text.insert(static_cast<size_t>(token.text.data() - text.data()),
                    fmt::format("{}using GraderNodes; ", context.implicit_imports ? usual : ""));
        break;
    }
    return recipe;
}

std::vector<BuildRecipe> csharp_layout(BuildRecipe plain, const ProjectContext& context) {
    for (Words& list : plain.program.source_lists) {
        std::erase_if(list,
                      [&](const std::string& path) { return is_sdk_output(path, context.entry); });
    }
    plain.program.settings = generator_settings(plain.files, context);
    // An added using can make a name ambiguous that is clear under the SDK's own, or under none.
    std::vector<BuildRecipe> recipes(3, with_usings_for_mono(std::move(plain), context));
    append(recipes[1].program.settings, {no_added_usings, sdk_usings});
    append(recipes[2].program.settings, {no_added_usings});
    recipes[1].mends_errors = recipes[2].mends_errors = {"CS0104", "CS0121", "CS0229"};
    return recipes;
}

std::optional<BuildRecipe> read_csproj(const BuildRecipe& plain, const ProjectContext& context) {
    const auto manifest = nearest_file(plain.files, context.entry.parent_path(), "*.csproj");
    if (!manifest) return std::nullopt;
    return CsprojReader(with_usings_for_mono(plain, context), context).read(*manifest);
}

const Registered<ProjectKind> dotnet_projects({"dotnet", csharp_layout, read_csproj});

}  // namespace
}  // namespace grader
