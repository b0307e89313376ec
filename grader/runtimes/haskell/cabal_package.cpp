// Haskell packages, from a .cabal file or hpack's package.yaml, as one call of GHC.
#include <spdlog/fmt/fmt.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "os/lists.hpp"
#include "text/strings.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

/// By Cabal's names.
using CabalFields = std::map<std::string, Words>;

struct CabalComponent {
    /// "library", "executable" or any other.
    std::string kind;
    CabalFields fields = {};
};

/// Leaves out what stands under a condition.
std::vector<CabalComponent> parse_cabal(const std::string& text) {
    std::vector<CabalComponent> sections{{}};
    std::map<std::string, size_t> commons;
    std::string field;
    size_t field_indent = 0;
    for (std::string_view line : split_lines(text)) {
        const size_t indent = line.find_first_not_of(" \t\r");
        if (indent == std::string_view::npos || line.substr(indent).starts_with("--")) continue;
        const size_t colon = line.find(':');
        if (indent == 0 && colon == std::string_view::npos) {
            const Words header = split_words(std::string(line) + " .");
            sections.push_back({in_lowercase(header[0])});
            if (sections.back().kind == "common") commons.emplace(header[1], sections.size() - 1);
            field_indent = std::string::npos;
            continue;
        }
        if (indent <= field_indent) {
            field_indent = indent;
            field = in_lowercase(std::string(trim(line.substr(0, colon))));
            line.remove_prefix(colon == std::string_view::npos ? line.size() : colon + 1);
        }
        for (const std::string& word : split_words(replace_all(line, ",", " ")))
            sections.back().fields[field].push_back(replace_all(word, "\"", ""));
    }
    for (CabalComponent& section : sections) {
        for (const std::string& name : Words(section.fields["import"])) {
            if (!commons.contains(name)) continue;
            for (const auto& [key, words] : CabalFields(sections[commons[name]].fields)) {
                Words& own = section.fields[key];
                own.insert(own.begin(), words.begin(), words.end());
                if (own.size() > kibibyte) throw ManifestError("a field has over 1,024 words");
            }
        }
    }
    return sections;
}

void add_hpack_fields(CabalFields& fields, const YAML::Node& section) {
    static const std::map<std::string, std::string> cabal_names{
        {"source-dirs", "hs-source-dirs"}, {"default-extensions", "default-extensions"},
        {"language", "default-language"},  {"cpp-options", "cpp-options"},
        {"ghc-options", "ghc-options"},    {"main", "main-is"}};
    if (!section.IsMap()) return;
    for (const auto& [key, name] : cabal_names) {
        const YAML::Node value = section[key];
        if (!value) continue;
        if (value.IsScalar()) append(fields[name], split_words(value.Scalar()));
        if (value.IsSequence()) append(fields[name], value.as<Words>());
    }
}

std::vector<CabalComponent> parse_hpack(const std::string& text, const fs::path& manifest) try {
    const YAML::Node root = YAML::Load(text);
    std::vector<CabalComponent> components;
    const auto add = [&](const char* kind, const YAML::Node& section) {
        if (components.size() == kibibyte) throw ManifestError("it has over 1,024 components");
        components.push_back({kind, {{"default-language", {"Haskell2010"}}}});
        add_hpack_fields(components.back().fields, root);
        add_hpack_fields(components.back().fields, section);
    };
    for (const auto& [one, many] :
         {std::pair{"library", "internal-libraries"}, std::pair{"executable", "executables"}}) {
        if (root[one]) add(one, root[one]);
        for (const auto& named : root[many]) add(one, named.second);
    }
    return components;
} catch (const YAML::Exception& error) {
    throw ManifestError(manifest.string() + " has a fault: " + error.what());
}

/// A folder of modules, with what its component says of them.
struct ModuleFolder {
    fs::path path;
    Words extensions;
};

class CabalReader {
public:
    CabalReader(const BuildRecipe& plain, const ProjectContext& context)
        : recipe_(plain), context_(context) {}

    /// Its libraries, and of its programs the one that starts at the entry.
    void add_package(const fs::path& manifest) {
        const std::string text = manifest_text(recipe_.files, manifest);
        for (CabalComponent& component :
             manifest.extension() == ".yaml" ? parse_hpack(text, manifest) : parse_cabal(text)) {
            Words& folders = component.fields["hs-source-dirs"];
            if (folders.empty()) folders = {"."};
            for (std::string& folder : folders) folder = path_from(manifest.parent_path(), folder);
            const std::string main = join(component.fields["main-is"], " ");
            const bool starts = std::ranges::any_of(folders, [&](const std::string& folder) {
                return path_from(folder, main) == context_.entry;
            });
            if (starts || component.kind == "library") add_component(component.fields, starts);
        }
    }

    BuildRecipe finish() {
        Words& settings = recipe_.program.settings;
        for (const ModuleFolder& folder : folders_)
            settings.push_back("-i" + as_argument(folder.path));
        // Components differ in their extensions, so each file is told its own. GHC would quote the
        // wrong lines of a file that starts with these.
        settings.emplace_back("-fno-diagnostics-show-caret");
        for (auto& [path, text] : recipe_.files) {
            const ModuleFolder* home = folder_of(path);
            if (home == nullptr || home->extensions.empty() || !path.ends_with(".hs")) continue;
            text = fmt::format("{{-# LANGUAGE {} #-}}\n{{-# LINE 1 \"{}\" #-}}\n{}",
                               join(home->extensions, ", "), path, text);
        }
        return std::move(recipe_);
    }

private:
    BuildRecipe recipe_;
    const ProjectContext& context_;
    /// The program's own come first.
    std::vector<ModuleFolder> folders_;

    void add_component(CabalFields& fields, bool is_program) {
        Words extensions = fields["default-extensions"];
        append(extensions, fields["extensions"]);
        if (!fields["default-language"].empty()) {
            const std::string language = fields["default-language"].back();
            if (context_.has_version(language == "GHC2024"   ? "9.10"
                                     : language == "GHC2021" ? "9.2"
                                                             : "0")) {
                extensions.insert(extensions.begin(), language);
            } else {
                recipe_.remark = fmt::format("the package is written in {}, which GHC {} lacks",
                                             language, context_.version);
            }
        }
        Words options = fields["cpp-options"];
        append(options, fields["ghc-options"]);
        for (const std::string& option : options) {
            if (option.starts_with("-X")) extensions.push_back(option.substr(2));
            if (option.starts_with("-D")) recipe_.program.settings.push_back(option);
        }
        for (const std::string& folder : fields["hs-source-dirs"]) {
            if (folders_.size() == 2 * max_project_libraries)
                throw ManifestError(fmt::format("it has over {} source folders", folders_.size()));
            folders_.insert(is_program ? folders_.begin() : folders_.end(), {folder, extensions});
        }
    }

    /// The innermost. Null if it is in none.
    const ModuleFolder* folder_of(const fs::path& file) const {
        const ModuleFolder* found = nullptr;
        for (const ModuleFolder& folder : folders_) {
            if (is_within(file, folder.path) &&
                (found == nullptr || folder.path.native().size() > found->path.native().size()))
                found = &folder;
        }
        return found;
    }
};

/// Stack writes the .cabal file from package.yaml.
std::optional<fs::path> haskell_manifest(const Files& files, const fs::path& folder) {
    const auto hpack = nearest_file(files, folder, "package.yaml");
    const auto cabal = nearest_file(files, folder, "*.cabal");
    return hpack && (!cabal || is_within(*hpack, cabal->parent_path())) ? hpack : cabal;
}

std::vector<BuildRecipe> haskell_layout(BuildRecipe plain, const ProjectContext& context) {
    const fs::path folder = context.entry.parent_path();
    for (const fs::path& root : {folder, folder.parent_path()}) {
        for (const char* name : {"src", "lib"})
            plain.program.settings.push_back("-i" + as_argument(root / name));
    }
    return {std::move(plain)};
}

std::optional<BuildRecipe> read_cabal_package(const BuildRecipe& plain,
                                              const ProjectContext& context) {
    const auto own = haskell_manifest(plain.files, context.entry.parent_path());
    if (!own) return std::nullopt;
    CabalReader reader(plain, context);
    reader.add_package(*own);
    const bool has_several_packages =
        nearest_file(plain.files, own->parent_path(), "cabal.project") ||
        nearest_file(plain.files, own->parent_path(), "stack.yaml");
    for (const auto& file : plain.files) {
        const fs::path path = file.first;
        const bool is_manifest = path.extension() == ".cabal" || path.filename() == "package.yaml";
        if (has_several_packages && is_manifest && path != *own &&
            haskell_manifest(plain.files, path.parent_path()) == path)
            reader.add_package(path);
    }
    return reader.finish();
}

const Registered<ProjectKind> cabal_projects({"cabal", haskell_layout, read_cabal_package});

}  // namespace
}  // namespace grader
