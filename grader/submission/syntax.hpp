// What is known of a language's files without running its tools. Each language registers its own
// Syntax, in runtimes/LANGUAGE/syntax.cpp.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "os/file.hpp"
#include "os/registry.hpp"

namespace grader {

struct Syntax;
struct Token;
class ImportReader;

using Names = std::vector<std::string_view>;

struct Quote {
    enum class Escape { backslash, doubling, none };

    std::string_view open;
    std::string_view close;
    Escape escape = Escape::backslash;
    bool spans_lines = false;
    /// Starts code inside the string, which a closing brace ends.
    std::string_view code_open = {};
};

constexpr Quote double_quotes{"\"", "\""};
constexpr Quote single_quotes{"'", "'"};
constexpr Quote long_double_quotes{"\"", "\"", Quote::Escape::backslash, true};
constexpr Quote triple_quotes{R"(""")", R"(""")", Quote::Escape::backslash, true};

struct BlockComment {
    std::string_view open;
    std::string_view close;
    bool nests = false;
};

/// The forms that a pair of delimiters does not describe.
enum class Form {
    /// 'a', where an apostrophe may also stand alone, as in a lifetime or a number.
    character,
    /// `#if 0`, `#include <name>`, and a backslash that continues a comment.
    preprocessor,
    /// R"tag(text)tag"
    tagged_string,
    /// r#"text"#
    hashed_string,
    /// Three quotes or more, closed by as many.
    counted_quotes,
    /// /text/
    regex,
    /// Here documents, %w[text], ?a and $'.
    ruby_literals,
    /// x' is a name, and --> an operator.
    haskell_names,
};

/// How one file names another.
struct ImportRules {
    /// Takes one import if that starts here. With none, any string may be a path.
    void (*read)(ImportReader&) = nullptr;
    /// A file is named whole, and never as a module.
    bool keeps_extension = false;
    bool ignores_case = false;
    /// The stem of the file that stands for its folder.
    std::string_view folder_module = {};
    /// Of such a folder and a file with its name, an import takes the folder.
    bool prefers_folder = false;
    /// The string after one of these is looked for beside the file, if it starts like the prefix.
    Names relative_keywords = {};
    std::string_view relative_prefix = {};
    /// Such a string is then looked for at the top.
    bool searches_top = false;
    /// Where imports name modules: the whole of a file at `from` that stands for the one at `to`.
    std::string (*forwarder)(const fs::path& from, const fs::path& to) = nullptr;
    /// Patterns for the data files that are built into the program.
    std::vector<std::string> (*embedded)(const fs::path& file, std::string_view text) = nullptr;
};

/// What shows that a file is the program, beside a definition's `entry_marks`.
struct StartRules {
    /// Whether it starts from statements that stand in no function.
    bool (*is_bare_program)(std::span<const Token>) = nullptr;
    /// Code that tells whether a script was started or imported.
    Names main_guards = {};
    /// Code that reads standard input.
    Names input_marks = {};
    /// The text without what is compiled only on request.
    std::string (*without_optional_code)(const std::string& text, const Syntax&) = nullptr;
    /// The stem of the file from which its interpreter starts a folder.
    std::string_view folder_start = {};
    /// What its tools call the start in a new project.
    std::string_view usual_name = {};
    /// Languages with the same extension, which a file may name in its #! line.
    Names other_interpreters = {};
};

/// How a function that a suite calls is written.
struct FunctionRules {
    /// Where a definition always starts with one, and may have no braces.
    std::string_view keyword = {};
    /// A suite's maxRow may be MaxRow or max_row.
    bool respells_names = false;
};

/// How its projects are laid out.
struct LayoutRules {
    /// Of the files that are only included.
    Names header_extensions = {};
    /// The names or extensions, in lowercase, of files that describe a project to its tools.
    Names manifests = {};
    /// With this one, sources join the program although no import names them.
    std::string_view joining_manifest = {};
    /// Sources join the program by lying side by side, and an import names their folder.
    bool joins_by_folder = false;
    /// Makes a package of its folder.
    std::string_view package_marker = {};
    /// The names, or the extensions before the last, of sources that only configure a tool.
    Names tool_files = {};
    /// The same for sources that only declare what others define.
    std::string_view declarations = {};
    /// What a compiler makes of a file with the first extension has the second.
    std::pair<std::string_view, std::string_view> translates = {};
    /// Of what a compiler makes that is no source.
    std::string_view built_extension = {};
};

struct Syntax {
    /// Languages of one family can import each other's files. Empty if little is known of it.
    std::string_view family = {};
    Names extensions = {};
    Names line_comments = {};
    std::vector<BlockComment> block_comments = {};
    /// The first that fits counts.
    std::vector<Quote> quotes = {};
    std::vector<Form> forms = {};
    ImportRules imports = {};
    StartRules starts = {};
    FunctionRules functions = {};
    LayoutRules layout = {};
};

/// By the extension of a file's name, such as "a.cpp". An unknown one has only "strings".
const Syntax& syntax_of(const fs::path& file);

/// Whether it is a source of a known family, and no header.
bool is_compiled_alone(const fs::path& file);

/// Whether it describes a project to the tools of some language, as go.mod does.
bool is_manifest(const fs::path& file);

/// Whether a folder is a package of some language. `holds` says whether it has a file of that name.
bool is_package(const std::function<bool(std::string_view)>& holds);

}  // namespace grader
