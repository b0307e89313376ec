#include "runtimes/go/tested_module.hpp"

#include "runtimes/go/go_module.hpp"
#include "submission/lexer.hpp"
#include "text/strings.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

/// Views of a file's text.
struct GoHeader {
    std::string_view package = {};
    std::vector<std::string_view> imports = {};
};

GoHeader go_header_of(const std::string& text) {
    const std::vector<Token> tokens = tokens_of(text, syntax_of("any.go"));
    if (tokens.size() < 2 || !tokens[0].is("package")) return {};
    GoHeader header{tokens[1].text};
    const size_t end = next_of(tokens, 0, {"func", "type", "var", "const"});
    for (const Token& token : Tokens(tokens).first(end)) {
        if (token.kind == Token::Kind::string) header.imports.push_back(token.text);
    }
    return header;
}

void replace_view(std::string& text, std::string_view part, const std::string& replacement) {
    text.replace(static_cast<size_t>(part.data() - text.data()), part.size(), replacement);
}

class ModuleMaker {
public:
    ModuleMaker(Files files, const Target& target, const fs::path& go_root)
        : files_(std::move(files)),
          provided_(target.provided),
          libraries_(target.libraries.paths),
          go_root_(go_root) {}

    TestedModule make(const std::string& go_version) {
        std::erase_if(files_, [&](const auto& file) {
            return !provided_.contains(file.first) &&
                   (is_go_test(file.first) || replaces_installed(file.first));
        });
        for (const fs::path test : provided_) {
            if (!is_go_test(test)) continue;
            std::string package(go_header_of(files_.at(test)).package);
            const bool is_external = package.ends_with("_test");
            if (is_external) package.erase(package.rfind('_'));
            if (package.empty()) continue;
            bring_code_to(test.parent_path(), package, is_external);
            keep_one_package(test.parent_path(), package);
        }
        const std::string own_name = students_name();
        std::string name =
            provided_.contains("go.mod") ? go_module_name(files_, "go.mod") : name_in_tests();
        if (provided_.contains("go.mod") && !is_inner_path(name))
            throw ManifestError("go.mod names no module");
        if (name.empty()) name = own_name;
        rename_imports(own_name, name);
        if (!provided_.contains("go.mod"))
            files_["go.mod"] = "module " + name + "\ngo " + go_version + "\n";
        return {std::move(files_), std::move(name)};
    }

private:
    Files files_;
    const std::set<std::string>& provided_;
    const std::vector<fs::path>& libraries_;
    const fs::path& go_root_;

    bool is_installed(const std::string& path) const {
        return is_within(path, "judge") || is_go_package_in({go_root_}, path) ||
               is_go_package_in(libraries_, path);
    }

    /// Go prefers a vendored package, or another module of the submission, to an installed one.
    bool replaces_installed(const fs::path& file) const {
        const std::string folder = "/" + file.parent_path().string();
        constexpr std::string_view vendor = "/vendor/";
        if (const size_t at = folder.rfind(vendor); at != std::string::npos)
            return is_installed(folder.substr(at + vendor.size()));
        return file.filename() == "go.mod" && is_installed(name_in(file));
    }

    /// Empty for a faulty manifest, since a student needs none.
    std::string name_in(const fs::path& manifest) const try {
        return go_module_name(files_, manifest);
    } catch (const ManifestError&) {
        return {};
    }

    /// The student's files of Go, by their folder.
    std::map<fs::path, Words> own_code() const {
        std::map<fs::path, Words> code;
        for (const auto& file : files_) {
            if (file.first.ends_with(".go") && !provided_.contains(file.first))
                code[fs::path(file.first).parent_path()].push_back(file.first);
        }
        return code;
    }

    bool declares(const Words& paths, const std::string& package) const {
        return std::ranges::any_of(paths, [&](const std::string& path) {
            return go_header_of(files_.at(path)).package == package;
        });
    }

    bool is_imported_by_tests(const fs::path& folder) const {
        return std::ranges::any_of(foreign_imports(true), [&](const auto& found) {
            return folder.empty() || contains(found.second + "/", "/" + folder.string() + "/");
        });
    }

    /// A test must lie in the folder of its package, unless it imports that from elsewhere.
    void bring_code_to(const fs::path& folder, const std::string& package, bool is_external) {
        const std::map<fs::path, Words> code = own_code();
        if (code.contains(folder) && declares(code.at(folder), package)) return;
        auto source = std::ranges::find_if(
            code, [&](const auto& other) { return declares(other.second, package); });
        if (source == code.end() && !code.contains(folder)) source = code.find(folder / "src");
        if (source == code.end()) return;
        const fs::path& from = source->first;
        const bool is_nested = folder.filename() == "src" || folder.filename() == package;
        if (is_external && is_imported_by_tests(from) && !(from.empty() && is_nested)) return;
        Files moved;
        for (auto file = files_.begin(); file != files_.end();) {
            const fs::path path = file->first;
            const bool moves =
                !provided_.contains(path) && path.filename() != "go.mod" &&
                (path.parent_path() == from || (from.filename() == "src" && is_within(path, from)));
            if (moves) moved[folder / path.lexically_relative(from)] = std::move(file->second);
            file = moves ? files_.erase(file) : std::next(file);
        }
        files_.merge(moved);
    }

    /// A folder holds one package. Beside that of the tests, another is a program of the student's.
    void keep_one_package(const fs::path& folder, const std::string& package) {
        const Words paths = own_code()[folder];
        const bool has_package = declares(paths, package);
        for (const std::string& path : paths) {
            const std::string_view own = go_header_of(files_.at(path)).package;
            if (own.empty() || own == package) continue;
            if (has_package && own == "main") {
                files_.erase(path);
            } else if (!has_package) {
                replace_view(files_.at(path), own, package);
            }
        }
    }

    /// Each with the package that imports it. None is installed, unless a library holds the
    /// teacher's copy of the very package under test.
    std::vector<std::pair<std::string, std::string>> foreign_imports(bool of_teacher) const {
        std::vector<std::pair<std::string, std::string>> imports;
        for (const auto& [path, text] : files_) {
            if (!path.ends_with(".go") || provided_.contains(path) != of_teacher) continue;
            const GoHeader header = go_header_of(text);
            for (const std::string_view view : header.imports) {
                const std::string name(view);
                const auto vendored = files_.lower_bound("vendor/" + name);
                const bool is_vendored =
                    vendored != files_.end() && is_within(vendored->first, "vendor/" + name);
                const bool is_under_test =
                    header.package == fs::path(name).filename().string() + "_test" &&
                    is_go_package_in(libraries_, name);
                if (is_inner_path(name) && !is_vendored && (is_under_test || !is_installed(name)))
                    imports.emplace_back(header.package, name);
            }
        }
        return imports;
    }

    /// The name under which an import would reach one of the student's folders.
    std::string name_in_imports(bool of_teacher) const {
        const std::map<fs::path, Words> code = own_code();
        for (const auto& [importer, path] : foreign_imports(of_teacher)) {
            for (size_t slash = path.find('/'); slash != std::string::npos;
                 slash = path.find('/', slash + 1)) {
                if (code.contains(path.substr(slash + 1))) return path.substr(0, slash);
            }
            if (code.contains({}) && declares(code.at({}), fs::path(path).filename())) return path;
        }
        return {};
    }

    /// Empty if the tests import nothing of the module.
    std::string name_in_tests() const {
        if (std::string name = name_in_imports(true); !name.empty()) return name;
        for (const auto& [importer, path] : foreign_imports(true)) {
            if (importer.ends_with("_test")) return path;
        }
        return {};
    }

    std::string students_name() const {
        std::string name = provided_.contains("go.mod") ? "" : name_in("go.mod");
        // Another would take the place of what the tests import.
        const auto is_usable = [&] {
            constexpr size_t longest = 200;
            return is_inner_path(name) && name.size() <= longest &&
                   name.find_first_of(std::string_view("\0'\"", 3)) == std::string::npos &&
                   !is_installed(name);
        };
        if (!is_usable()) name = name_in_imports(false);
        return is_usable() ? name : "solution";
    }

    void rename_imports(const std::string& from, const std::string& to) {
        for (auto& [path, text] : files_) {
            if (from == to || !path.ends_with(".go") || provided_.contains(path)) continue;
            std::vector<std::string_view> imports = go_header_of(text).imports;
            std::ranges::reverse(imports);
            std::string renamed = text;
            for (const std::string_view name : imports) {
                if (is_within(name, from))
                    renamed.replace(static_cast<size_t>(name.data() - text.data()), from.size(),
                                    to);
            }
            text = std::move(renamed);
        }
    }
};

}  // namespace

bool is_go_test(const fs::path& file) {
    return file.native().ends_with("_test.go");
}

TestedModule make_tested_module(Files files, const Target& target, const fs::path& go_root,
                                const std::string& go_version) {
    return ModuleMaker(std::move(files), target, go_root).make(go_version);
}

}  // namespace grader
