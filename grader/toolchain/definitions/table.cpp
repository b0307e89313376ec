#include <nlohmann/json.hpp>

#include <re2/re2.h>
#include <spdlog/fmt/fmt.h>
#include "fields/fields.hpp"
#include "os/error.hpp"
#include "os/lists.hpp"
#include "os/machine.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "toolchain/definitions/placeholders.hpp"
#include "toolchain/definitions/spec_reader.hpp"
#include "value/digest.hpp"
#include "value/json_reader.hpp"

namespace grader {
namespace {

constexpr int definitions_format = 1;

/// One language's members, from all the files that have spoken of it so far.
struct Definition {
    Json members = Json::object();
    /// Of the last of those files.
    std::string place;
    /// What users' files said.
    Json overrides = Json::array();
};

/// Makes the paths in `json` independent of the file that holds them, before files are merged.
void anchor_paths(Json& json, const fs::path& folder, const std::string& key,
                  bool is_first = false) {
    if (json.is_structured()) {
        for (const auto& item : json.items()) {
            if (json.is_object()) anchor_paths(item.value(), folder, item.key());
            if (json.is_array()) anchor_paths(item.value(), folder, key, item.key() == "0");
        }
    }
    if (!json.is_string()) return;
    auto& text = json.get_ref<std::string&>();
    text = replace_all(text, "{here}", folder.string());
    const bool is_program = is_first && contains(text, "/") &&
                            (key == "run" || key == "compile" || key == "version" ||
                             key == "prepare" || key == "compile_library");
    const bool is_path = is_program || key == "readable" || key == "driver" || key == "self_test";
    if (!is_path || text.empty() || text.starts_with('{')) return;
    const auto home = environment_variable("HOME");
    text = (text.starts_with("~/") && home ? fs::path(*home) / text.substr(2) : folder / text)
               .lexically_normal();
}

/// Drops what a user's `members` outdate.
void make_way_for(const Json& members, Json& earlier) {
    if (members.contains("run") || members.contains("compile")) {
        for (const char* key : {"alternatives", "least_version"}) earlier.erase(key);
        // A file lies beside whichever tool is located.
        if (!earlier.value("version", Json()).is_object()) earlier.erase("version");
    }
    if (members.contains("version")) earlier.erase("version");
    // Short for null in both.
    if (members.contains("fast_path")) {
        for (const char* key : {"builder", "runtime"}) earlier.erase(key);
    }
}

void read_definitions(const fs::path& file, bool is_built_in,
                      std::map<std::string, Definition>& definitions, Faults& faults) {
    const std::string name = printable(file.string());
    JsonDocument document = read_json(read_input_file(file, mebibyte), name);
    if (!document.root.is_object())
        throw InputError(name + ": " + json_misfit(document.root, "an object with \"languages\""));
    for (const DuplicateKey& duplicate : document.duplicates)
        faults.add(name + ": " + join(duplicate.path, ".") + ": is given twice");
    anchor_paths(document.root, fs::absolute(file).parent_path(), "");
    const Fields root(document.root, name + ": ", faults);
    if (root.integer("format", 1, INT64_MAX) > definitions_format)
        return root.fault("format",
                          "is newer than the format 1 that this grader reads; upgrade grader");
    root.allow_only({"$schema", "format", "languages"});
    root.require("languages");
    const auto languages = root.object("languages");
    for (const std::string& written : languages ? languages->keys() : Words()) {
        const std::string id = in_lowercase(written);
        static const RE2 language_id(R"([\w+#.-]{1,64})");
        if (!RE2::FullMatch(id, language_id))
            languages->fault(written, "is no id; use letters and digits, such as \"perl\"");
        if (!languages->object(written)) continue;
        Definition& definition = definitions[id];
        const Json& members = *languages->find(written);
        definition.place = fmt::format("{}: languages.{}.", name, written);
        if (!is_built_in) {
            definition.overrides.push_back(members);
            make_way_for(members, definition.members);
        }
        definition.members.merge_patch(members);
    }
}

bool gives(const Definition& definition, const std::string& key) {
    return std::ranges::any_of(definition.overrides, [&](const Json& members) {
        return members.contains(key) || members.value("function", Json()).contains(key);
    });
}

void add_overrides(LanguageSpec& spec, const Definition& definition, Faults& faults) {
    const Fields fields(definition.members, definition.place, faults);
    if (!spec.files.is_supported) fields.require("run");
    fields.require("extensions");
    spec.digest = digest_of(definition.overrides.dump());
    spec.has_own_compile = gives(definition, "compile");
    spec.has_own_run = gives(definition, "run");
}

}  // namespace

std::string LanguageSpec::how_to_install() const {
    if (install.empty()) return "install it, or put it on PATH";
    return "install the package " + install.substr(install.rfind(' ') + 1) + " with: " + install;
}

LanguageTable::LanguageTable(const fs::path& built_in_folder,
                             const std::vector<fs::path>& user_files) {
    Faults faults("the definitions of languages");
    std::map<std::string, Definition> definitions;
    for (const fs::directory_entry& file : try_list_folder(built_in_folder)) {
        if (file.path().extension() == ".json")
            read_definitions(file.path(), true, definitions, faults);
    }
    if (definitions.empty())
        throw JudgeError("the built-in languages are missing from " + built_in_folder.string());
    for (const fs::path& file : user_files) read_definitions(file, false, definitions, faults);
    faults.throw_if_any();

    for (const auto& [id, definition] : definitions) {
        LanguageSpec spec = read_language(id, definition.members, definition.place, faults);
        if (!definition.overrides.empty()) add_overrides(spec, definition, faults);
        std::vector<FileType>& types = file_types_.types;
        types.insert(gives(definition, "extensions") ? types.begin() : types.end(), spec.files);
        if (spec.files.is_supported) supported_.push_back(std::move(spec));
    }
    faults.throw_if_any();
    std::stable_partition(supported_.begin(), supported_.end(),
                          [](const LanguageSpec& spec) { return spec.is_required; });
}

std::vector<std::string> LanguageTable::ids() const {
    return transformed(supported_, &LanguageSpec::id);
}

const LanguageSpec* LanguageTable::find(const std::string& id) const {
    const auto found = std::ranges::find(supported_, id, &LanguageSpec::id);
    return found == supported_.end() ? nullptr : &*found;
}

void LanguageTable::open_folders(const std::string& id, const Words& folders) {
    for (ToolchainSpec& toolchain :
         std::ranges::find(supported_, id, &LanguageSpec::id)->toolchains)
        toolchain.readable.insert(toolchain.readable.end(), folders.begin(), folders.end());
}

void LanguageTable::choose(const std::string& choice) {
    const size_t equals = choice.rfind('=');
    const std::string id = in_lowercase(choice.substr(equals + 1));
    if (find(id) == nullptr) {
        throw InputError("--language: \"" + printable(id) + "\" is no language; use " +
                         join(ids(), ", ") + ", or define it with --languages");
    }
    file_types_.choices.push_back(
        {equals == std::string::npos ? "" : choice.substr(0, equals), id});
}

}  // namespace grader
