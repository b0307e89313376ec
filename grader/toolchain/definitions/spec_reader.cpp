#include "toolchain/definitions/spec_reader.hpp"

#include <nlohmann/json.hpp>

#include <spdlog/fmt/fmt.h>
#include "fields/fields.hpp"
#include "text/strings.hpp"
#include "toolchain/builder.hpp"
#include "toolchain/definitions/placeholders.hpp"
#include "toolchain/projects/readers.hpp"
#include "toolchain/runtime.hpp"

namespace grader {
namespace {

const Words command_keys{"compile",     "run",       "environment",
                         "source_name", "self_test", "builds_by_folder"};
const Words toolchain_keys{
    "version",           "least_version",     "locate",          "prepare",           "readable",
    "out_of_memory",     "runtime_memory_mb", "touches_stack",   "compile_tool",      "run_tool",
    "function",          "project",           "compile_library", "build_environment", "garbage_mb",
    "frugal_environment"};
const Words language_keys{"extensions",   "other_extensions", "entry_marks",
                          "install",      "required",         "declares_encoding",
                          "alternatives", "builder",          "runtime"};

Words joined(std::initializer_list<Words> lists) {
    Words all;
    for (const Words& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

template <class Kind>
Words names_of_kinds() {
    Words names;
    for (const Kind& kind : Registered<Kind>::all()) names.emplace_back(kind.name);
    std::ranges::sort(names);
    return names;
}

bool needs_itself(const ToolchainSpec& spec, const std::string& name) {
    Words reached{name};
    for (size_t next = 0; next < reached.size(); ++next) {
        const auto location = spec.locations.find(reached[next]);
        if (location == spec.locations.end()) continue;
        for (const std::string& other :
             placeholders_in(join(location->second.command, " ") + location->second.path)) {
            if (other == name) return true;
            if (std::ranges::count(reached, other) == 0) reached.push_back(other);
        }
    }
    return false;
}

/// A solution may execute nothing, so `env NAME=VALUE...` in front of it is done for it.
void do_work_of_env(Commands& commands) {
    Words& run = commands.run;
    if (run.empty() || fs::path(run[0]).filename() != "env") return;
    const auto program = std::find_if(run.begin() + 1, run.end(), [](const std::string& word) {
        return !contains(word, "=") || word.starts_with('-') || word.starts_with("PATH=");
    });
    if (program == run.end() || program->starts_with('-') || contains(*program, "=")) return;
    for (auto word = run.begin() + 1; word != program; ++word)
        commands.run_environment[word->substr(0, word->find('='))] =
            word->substr(word->find('=') + 1);
    run.erase(run.begin(), program);
}

/// Reads the members of one toolchain, whose placeholders it checks.
class ToolchainReader {
public:
    ToolchainReader(const Json& json, std::string place, Faults& faults)
        : json_(json), place_(std::move(place)), faults_(faults), fields_(json, place_, faults) {}

    ToolchainSpec read() {
        ToolchainSpec spec;
        const auto locate = fields_.object("locate");
        placeholders_ = locate ? locate->keys() : Words();
        for (const std::string& name : Words(placeholders_)) {
            spec.locations[name] =
                locate->find(name)->is_string()
                    ? Location{{}, checked(*locate, name, {locate->text(name).value_or("")})[0]}
                    : Location{command(*locate, name, *locate->find(name))};
        }
        for (const auto& location : spec.locations) {
            if (needs_itself(spec, location.first))
                locate->fault(location.first, "is located by means of itself");
        }
        if (const Json* version = fields_.find("version"); version && version->is_object()) {
            const Fields file = fields_.object("version").value();
            file.allow_only({"file", "key"});
            for (const char* key : {"file", "key"}) file.require(key);
            spec.version_file = checked(file, "file", {file.text("file").value_or("")})[0];
            spec.version_key = file.text("key").value_or("");
        } else if (version != nullptr) {
            spec.version = command(fields_, "version", *version);
        }
        spec.compile_tool = question("compile_tool");
        spec.run_tool = question("run_tool");
        spec.least_version = fields_.text("least_version").value_or("");
        spec.readable = checked(fields_, "readable", fields_.texts("readable"));
        spec.out_of_memory_marks = fields_.texts("out_of_memory");
        constexpr int64_t most_runtime_mb = 4096;
        spec.runtime_memory_mb =
            fields_.integer("runtime_memory_mb", 0, most_runtime_mb).value_or(0);
        spec.garbage_mb = fields_.integer("garbage_mb", 0, most_runtime_mb).value_or(0);
        spec.touches_stack = fields_.flag("touches_stack").value_or(false);
        append(placeholders_, {"prepared", "memory_mb", "memory_hex", "heap_mb", "heap_hex"});
        if (const auto own = fields_.object("frugal_environment"))
            spec.frugal_environment = variables(*own);
        spec.prepare = steps(fields_, "prepare");
        append(placeholders_, {"main", "sources", "out", "flags", "folder", "main_folder",
                               "main_stem", "settings", "libraries", "library_path"});
        spec.project = fields_.choice("project", names_of_kinds<ProjectKind>()).value_or("");
        spec.compile_library = steps(fields_, "compile_library");
        if (const auto own = fields_.object("build_environment"))
            spec.build_environment = variables(*own);
        spec.program = commands(fields_);
        if (const auto own = fields_.object("function")) spec.function = function_commands(*own);
        return spec;
    }

private:
    const Json& json_;
    std::string place_;
    Faults& faults_;
    Fields fields_;
    Words placeholders_;

    Words checked(const Fields& owner, const std::string& key, Words words) const {
        for (const std::string& word : words) {
            for (const std::string& name : placeholders_in(word)) {
                if (std::ranges::count(placeholders_, name) > 0) continue;
                const std::string known =
                    placeholders_.empty() ? "" : "use {" + join(placeholders_, "}, {") + "}, or ";
                owner.fault(
                    key,
                    fmt::format(
                        "{{{0}}} is no placeholder here; {1}write {{{{{0}}}}} for that very text",
                        name, known));
            }
        }
        return words;
    }

    Words command(const Fields& owner, const std::string& key, const Json& json) const {
        const auto is_word = [](const Json& word) {
            return word.is_string() && !contains(word.get_ref<const std::string&>(), {"\0", 1});
        };
        if (json.is_array() && !json.empty() && std::all_of(json.begin(), json.end(), is_word) &&
            !json[0].get_ref<const std::string&>().empty())
            return checked(owner, key, json.get<Words>());
        owner.fault(
            key, json_misfit(json, R"(a command as a list of words, such as ["perl", "{main}"])"));
        return {};
    }

    ToolQuestion question(const std::string& key) const {
        const auto own = fields_.object(key);
        if (!own) return {};
        own->allow_only({"name", "ask", "unless"});
        for (const char* needed : {"name", "ask"}) own->require(needed);
        return {own->text("name").value_or(""), checked(*own, "ask", own->texts("ask")),
                checked(*own, "unless", {own->text("unless").value_or("")})[0]};
    }

    /// One command, or a list of them.
    std::vector<Words> steps(const Fields& owner, const std::string& key) const {
        const Json* json = owner.find(key);
        if (json == nullptr) return {};
        if (!json->is_array() || json->empty() || !json->front().is_array())
            return {command(owner, key, *json)};
        std::vector<Words> all;
        for (const Json& step : *json) all.push_back(command(owner, key, step));
        return all;
    }

    std::map<std::string, std::string> variables(const Fields& owner) const {
        std::map<std::string, std::string> read;
        for (const std::string& name : owner.keys()) {
            const bool is_empty = *owner.find(name) == Json(std::string());
            if (name.empty() || contains(name, "=")) owner.fault(name, "is no name of a variable");
            read[name] = is_empty ? "" : checked(owner, name, {owner.text(name).value_or("")})[0];
        }
        return read;
    }

    Commands commands(const Fields& owner) const {
        Commands read{.compile = steps(owner, "compile")};
        if (const Json* run = owner.find("run")) read.run = command(owner, "run", *run);
        do_work_of_env(read);
        if (read.compile.empty() && mentions(read.run, "out"))
            owner.fault("run", "uses {out}, which needs \"compile\" to make it");
        if (const auto own = owner.object("environment")) read.environment = variables(*own);
        read.source_name = owner.text("source_name").value_or("");
        if (contains(read.source_name, "/"))
            owner.fault("source_name", "must be a file's name, with no folder");
        read.builds_by_folder = owner.flag("builds_by_folder").value_or(false);
        read.self_test = existing_file(owner, "self_test");
        return read;
    }

    static fs::path existing_file(const Fields& owner, const std::string& key) {
        fs::path path = owner.text(key).value_or("");
        if (!path.empty() && !is_existing_file(path))
            owner.fault(key, path.string() + " is no file");
        return path;
    }

    /// What it does not state is as for whole programs.
    Commands function_commands(const Fields& own) {
        own.allow_only(joined({command_keys, {"driver", "append_driver"}}));
        append(placeholders_, {"driver", "name", "snake_name", "pascal_name", "implicit_imports"});
        Json merged = json_;
        merged.erase("self_test");
        merged.merge_patch(json_.at("function"));
        // The faults of the members that it takes over are recorded already.
        if (faults_.count() > 0) return {};
        Commands read = commands(Fields(merged, place_ + "function.", faults_));
        read.driver = existing_file(own, "driver");
        read.appends_driver = own.flag("append_driver").value_or(false);
        return read;
    }
};

Words read_extensions(const Fields& fields, const std::string& key) {
    Words extensions = fields.texts(key);
    for (std::string& extension : extensions) {
        if (extension.starts_with('*')) extension.erase(0, 1);
        if (!extension.starts_with('.')) extension.insert(0, ".");
        if (extension.size() < 2 || extension.find_first_of("./* ", 1) != std::string::npos)
            fields.fault(key, "\"" + extension + "\" is no extension, such as \".pl\"");
    }
    return extensions;
}

void read_parts(const Fields& fields, LanguageSpec& spec) {
    spec.builder = fields.choice("builder", names_of_kinds<BuilderKind>()).value_or(by_commands);
    spec.runtime = fields.choice("runtime", names_of_kinds<RuntimeKind>()).value_or(by_commands);
    const std::string_view makes = kind_named<BuilderKind>(spec.builder).makes;
    const std::string_view takes = kind_named<RuntimeKind>(spec.runtime).takes;
    if (makes != takes)
        fields.fault("runtime",
                     fmt::format(R"("{}" runs {}, and the builder "{}" makes {}; change both)",
                                 spec.runtime, takes, spec.builder, makes));
}

}  // namespace

LanguageSpec read_language(const std::string& id, const Json& definition, const std::string& place,
                           Faults& faults) {
    const Fields fields(definition, place, faults);
    if (definition.contains("fast_path")) {
        fields.fault(
            "fast_path",
            R"(is now "builder" and "runtime"; copy those from the built-in definition, with any "compile_tool" and "run_tool")");
        return {{id}};
    }
    fields.allow_only(joined({language_keys, toolchain_keys, command_keys}));
    LanguageSpec spec{{id, read_extensions(fields, "extensions"),
                       read_extensions(fields, "other_extensions"), fields.texts("entry_marks")},
                      fields.text("install").value_or(""),
                      fields.flag("required").value_or(false)};
    spec.files.declares_encoding = fields.flag("declares_encoding").value_or(false);
    spec.files.is_supported = fields.find("run") != nullptr || fields.find("runtime") != nullptr;
    if (!spec.files.is_supported) return spec;

    read_parts(fields, spec);
    spec.toolchains.push_back(ToolchainReader(definition, place, faults).read());
    const std::optional<Commands>& function = spec.toolchains[0].function;
    if (function && !function->driver.empty() && spec.runtime != by_commands)
        fields.fault("function",
                     R"(has a driver, which needs "builder" and "runtime" to be "commands")");
    if (spec.runtime == by_commands) fields.require("run");
    const std::vector<Fields> alternatives = fields.objects("alternatives");
    for (size_t index = 0; index < alternatives.size() && faults.count() == 0; ++index) {
        alternatives[index].allow_only(joined({toolchain_keys, command_keys}));
        Json merged = definition;
        merged.merge_patch(definition.at("alternatives").at(index));
        spec.toolchains.push_back(
            ToolchainReader(merged, place + "alternatives[" + std::to_string(index) + "].", faults)
                .read());
    }
    spec.files.is_linked =
        std::ranges::any_of(spec.toolchains[0].program.compile,
                            [](const Words& step) { return mentions(step, "sources"); });
    return spec;
}

}  // namespace grader
