#include "submission/import_reader.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// The packages that hold a module are imported with it.
void add_python_module(ImportReader& code, const fs::path& base, const fs::path& module,
                       bool is_relative) {
    for (fs::path path = module; path.has_filename(); path = path.parent_path()) {
        code.add(base / path);
        if (!is_relative) code.add(path);
    }
}

void read_python_import(ImportReader& code) {
    fs::path base = code.folder();
    if (code.take("import_module", "(") || code.take("__import__", "("))
        add_python_module(code, base, replace_all(code.take_string(), ".", "/"), false);
    fs::path package;
    size_t dots = 0;
    if (code.take("from")) {
        while (dots < max_mention_bytes && code.take(".")) base /= dots++ == 0 ? "." : "..";
        if (!code.is_at("import")) package = code.take_dotted_name("/");
    }
    if (!code.take("import")) return;
    add_python_module(code, base, package, dots > 0);
    code.take("(");
    for (bool has_more = true; has_more; has_more = code.take(",")) {
        add_python_module(code, base, package / code.take_dotted_name("/"), dots > 0);
        if (code.take("as")) code.take_word();
    }
}

/// It leaves sys.modules first, or modules that import each other would keep it and not its target.
constexpr std::string_view module_forwarder = R"(import importlib, sys
del sys.modules[__name__]
sys.modules[__name__] = importlib.import_module((PACKAGE + ".TARGET").lstrip("."))
)";

/// A package must keep its own path, or Python would load its modules a second time.
constexpr std::string_view package_forwarder = R"(def __getattr__(name):
    import importlib
    package = importlib.import_module("TARGET")
    if name == "__all__" and name not in vars(package):
        return [public for public in vars(package) if not public.startswith("_")]
    return getattr(package, name)
)";

std::string forwarding_module(const fs::path& from, const fs::path& to) {
    const auto aimed = [](std::string_view text, const fs::path& module) {
        return replace_all(text, "TARGET", replace_all(module.native(), "/", "."));
    };
    if (to.stem() == "__init__") return aimed(package_forwarder, to.parent_path());
    // Neighbours may still move together.
    if (from.parent_path() == to.parent_path()) {
        return aimed(replace_all(module_forwarder, "PACKAGE", "__name__.rpartition('.')[0]"),
                     to.stem());
    }
    return aimed(replace_all(module_forwarder, "PACKAGE", "''"), fs::path(to).replace_extension());
}

const Registered<Syntax> python_syntax({
    .family = "python",
    .extensions = {".py", ".py2", ".py3"},
    .line_comments = {"#"},
    .quotes = {triple_quotes,
               {"'''", "'''", Quote::Escape::backslash, true},
               double_quotes,
               single_quotes},
    .imports = {.read = read_python_import,
                .folder_module = "__init__",
                .prefers_folder = true,
                .forwarder = forwarding_module},
    .starts = {.main_guards = {"if __name__", "== __name__"},
               .input_marks = {"fileinput"},
               .folder_start = "__main__",
               .other_interpreters = {"python2"}},
    .layout = {.package_marker = "__init__.py", .tool_files = {"setup.py", "conftest.py"}},
});

}  // namespace
}  // namespace grader
