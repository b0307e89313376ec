#include "cli/options/language_options.hpp"

#include "engine/installation.hpp"
#include "os/machine.hpp"
#include "text/display.hpp"

namespace grader {
namespace {

/// Empty if there is none.
fs::path own_definitions() {
    const auto base = environment_variable("XDG_CONFIG_HOME");
    const auto home = environment_variable("HOME");
    if (!home && !(base && base->starts_with('/'))) return {};
    const fs::path file =
        (base && base->starts_with('/') ? fs::path(*base) : fs::path(*home) / ".config") /
        "grader/languages.json";
    return fs::exists(link_status_of(file)) ? file : fs::path();
}

}  // namespace

void LanguageOptions::declare_files(Arguments& arguments) {
    arguments.texts("--languages FILE", files_,
                    "Definitions that add to the built-in languages, or change them");
}

void LanguageOptions::declare_choices(Arguments& arguments) {
    arguments.texts("--language [GLOB=]ID", choices_,
                    "Judge the solutions, or those whose name matches, as this language");
}

const LanguageTable& LanguageOptions::table() const {
    if (table_) return *table_;
    std::vector<fs::path> files(files_.begin(), files_.end());
    if (const fs::path own = own_definitions(); !own.empty()) files.insert(files.begin(), own);
    auto table = std::make_shared<LanguageTable>(own_installation().languages_folder(), files);
    for (const std::string& choice : choices_) table->choose(choice);
    return *(table_ = std::move(table));
}

std::string LanguageOptions::as_words(const std::string& language) const {
    std::string words;
    for (const std::string& file : files_) words += " --languages=" + shell_quote(file);
    return choices_.empty() ? words : words + " --language " + shell_quote(language);
}

const LanguageTable& built_in_languages() {
    static const LanguageTable table(own_installation().languages_folder(), {});
    return table;
}

}  // namespace grader
