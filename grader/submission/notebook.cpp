#include "submission/notebook.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "os/error.hpp"
#include "submission/ipython_cell.hpp"
#include "submission/mentions.hpp"
#include "submission/reading.hpp"
#include "submission/start_signs.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "value/json_reader.hpp"

namespace grader {
namespace {

/// Null where `owner` is no object, or lacks it.
const Json& member_or_null(const Json& owner, const char* key) {
    static const Json absent;
    return owner.contains(key) ? owner[key] : absent;
}

/// Empty for Python, and where it names no language, as all metadata is optional.
std::string other_kernel_of(const Json& notebook) {
    const Json& metadata = member_or_null(notebook, "metadata");
    for (const Json* name : {&member_or_null(member_or_null(metadata, "kernelspec"), "language"),
                             &member_or_null(member_or_null(metadata, "language_info"), "name")}) {
        const std::string language = name->is_string() ? name->get<std::string>() : "";
        if (language.empty() || language == "plaintext") continue;
        return contains(in_lowercase(language), "python") ? "" : shortened(language, 40);
    }
    return {};
}

std::string kernel_refusal(const std::string& language) {
    return "a notebook in " + language + " is not supported; only Python notebooks are judged";
}

/// The format allows one text, or a list of its pieces.
std::string source_of_cell(const Json& cell, const std::string& place) {
    const Json& source = member_or_null(cell, "source");
    if (source.is_string()) return source.get<std::string>();
    if (!source.is_array() ||
        !std::ranges::all_of(source, [](const Json& piece) { return piece.is_string(); }))
        throw InputError(place + ": its source is not text");
    std::string text;
    for (const Json& piece : source) text += piece.get_ref<const std::string&>();
    return text;
}

struct NotebookScript {
    SourceText source;
    /// The modules that its cells write.
    Files written = {};
};

NotebookScript read_notebook(const std::string& name, std::string bytes) {
    const JsonDocument document = read_json(std::move(bytes), name);
    const Json& cells = member_or_null(document.root, "cells");
    if (!cells.is_array())
        throw InputError(name + ": it is no notebook of format 4; save it again in Jupyter");
    if (const std::string kernel = other_kernel_of(document.root); !kernel.empty())
        throw InputError(name + ": " + kernel_refusal(kernel));
    NotebookScript script{{name}};
    std::string body;
    std::vector<std::string> prelude;
    size_t lines = 1;
    for (size_t number = 1; number <= cells.size(); ++number) {
        if (member_or_null(cells[number - 1], "cell_type") != "code") continue;
        const std::string source =
            source_of_cell(cells[number - 1], fmt::format("{}, cell {}", name, number));
        if (body.size() + source.size() > max_entry_bytes)
            throw InputError(fmt::format("{}: its code cells hold more than the limit of {} MiB",
                                         name, max_entry_bytes / mebibyte));
        if (trim(source).empty()) continue;
        const std::string code = python_of_cell(source, prelude, script.written);
        body += fmt::format("# Cell {}\n{}", number, code);
        script.source.cells.push_back({number, lines + 2});
        lines += 1 + static_cast<size_t>(std::ranges::count(code, '\n'));
    }
    // IPython has it among the built-ins.
    if (has_name(body, syntax_of("cells.py"), "display")) prelude.emplace_back("display = print");
    script.source.text = join(prelude, "; ") + "\n" + body;
    return script;
}

/// In Jupyter, `import numpy` in numpy.ipynb finds the library, and so it must here.
std::string free_script_name(const NotebookScript& script, const Files& files) {
    fs::path name = script_name_of(script.source.path);
    const Mentions mentions(name, script.source.text);
    while (files.contains(name) || script.written.contains(name.filename()) ||
           mentions.imports(name))
        name.replace_filename(name.stem().concat("_notebook.py"));
    return name;
}

}  // namespace

bool is_notebook(const fs::path& file) {
    return lowercase_extension(file) == ".ipynb";
}

fs::path script_name_of(fs::path file) {
    if (is_notebook(file)) file.replace_extension(".py");
    return file;
}

std::string code_in(const fs::path& file, std::string bytes) try {
    if (!is_notebook(file)) return bytes;
    return read_notebook(file, std::move(bytes)).source.text;
} catch (const InputError&) {
    return {};
}

Submission unless_other_kernel(Submission submission) {
    if (!is_notebook(submission.path)) return submission;
    std::string kernel;
    try {
        kernel = other_kernel_of(
            read_json(try_read_file(submission.path, max_notebook_bytes).value_or(""), "").root);
    } catch (const InputError&) {
        return submission;  // Its verdict will say what is wrong with it.
    }
    if (kernel.empty()) return submission;
    submission.language = in_lowercase(kernel) + " notebook";
    submission.settled = {Preparation::Kind::unsupported_language, kernel_refusal(kernel)};
    return submission;
}

std::vector<SourceText> convert_notebooks(SourceSet& program, const FileType& type) {
    std::vector<std::string> notebooks;
    for (const auto& file : program.files) {
        if (!is_notebook(file.first)) continue;
        const fs::path name = script_name_of(file.first);
        if (file.first == program.entry || (type.is_source(name) && !program.files.contains(name)))
            notebooks.push_back(file.first);
    }
    std::vector<SourceText> scripts;
    for (const std::string& notebook : notebooks) {
        NotebookScript script;
        try {
            script = read_notebook(notebook, program.files.at(notebook));
        } catch (const InputError&) {
            if (notebook == program.entry) throw;
            continue;
        }
        script.source.script = free_script_name(script, program.files);
        program.files.erase(notebook);
        program.files[script.source.script] = script.source.text;
        if (notebook == program.entry) program.entry = script.source.script;
        for (auto& [module, text] : script.written) {
            program.files.emplace(fs::path(notebook).parent_path() / module, std::move(text));
            program.is_folder = true;
        }
        scripts.push_back(std::move(script.source));
    }
    return scripts;
}

}  // namespace grader
