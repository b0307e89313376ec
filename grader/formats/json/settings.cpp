#include "formats/json/settings.hpp"

#include <spdlog/fmt/fmt.h>
#include <nlohmann/json.hpp>

#include "os/lists.hpp"
#include "text/strings.hpp"

namespace grader {

bool check_format(const Fields& file, int newest) {
    const int64_t format = file.integer("format", 1, INT64_MAX).value_or(newest);
    if (format <= newest) return true;
    file.fault(
        "format",
        fmt::format(
            "is {}, which is newer than the format {} that this grader reads; upgrade grader",
            format, newest));
    return false;
}

void read_language_rules(const Fields& suite, const std::vector<std::string>& known, Task& task) {
    const auto id_of = [&](const Fields& owner, const std::string& key,
                           const std::string& written) {
        std::string id =
            replace_all(replace_all(in_lowercase(written), "c++", "cpp"), "c#", "csharp");
        if (std::ranges::count(known, id) > 0) return id;
        const auto nearest = nearest_word(id, known);
        owner.fault(key, "\"" + written + "\" is no language; " +
                             (nearest ? "did you mean \"" + *nearest + "\"?"
                                      : "see grader list, or define it with --languages"));
        return id;
    };
    for (const std::string& written : suite.texts("languages"))
        task.languages.push_back(id_of(suite, "languages", written));
    if (const Json* listed = suite.find("languages"); listed != nullptr && listed->empty())
        suite.fault("languages", "is empty, so that nothing could pass; leave it out to allow all");
    const Fields flags = suite.map("compile_flags");
    for (const std::string& written : flags.keys())
        task.compile_flags[id_of(flags, written, written)] = flags.texts(written);
    if (!suite.flag("memory_check").value_or(false)) return;
    if (suite.has("run"))
        suite.fault(
            "memory_check",
            R"(cannot stand beside "run", which takes the place of the language's own commands)");
    // An optimiser drops invalid writes that nothing reads, and pointers that are still in scope.
    for (const char* language : {"c", "cpp"})
        append(task.compile_flags[language], {"-fsanitize=address,leak", "-O0"});
}

Limits read_limit_values(const Fields& fields, const std::vector<std::string>& languages) {
    Limits limits;
    limits.time_ms = fields.integer("time_ms", 1, max_time_ms).value_or(limits.time_ms);
    limits.memory_mb = fields.integer("memory_mb", 1, max_memory_mb).value_or(limits.memory_mb);
    limits.output_mb = fields.integer("output_mb", 1, max_output_mb).value_or(limits.output_mb);
    limits.disk_mb = fields.integer("disk_mb", 1, max_output_mb).value_or(limits.disk_mb);
    limits.processes = fields.integer("processes", 1, max_processes).value_or(limits.processes);
    limits.max_timeouts = fields.integer("max_timeouts", 1, INT32_MAX);
    const Fields factors = fields.map("time_factor");
    factors.allow_only(languages);
    for (const std::string& language : languages) {
        if (const auto factor = factors.number(language, 0.01, 1000))
            limits.time_factor[language] = *factor;
    }
    return limits;
}

std::vector<Group> read_groups(const Fields& suite) {
    std::vector<Group> groups;
    const Fields listed = suite.map("groups");
    for (const std::string& name : listed.keys()) {
        const auto fields = listed.object(name);
        if (!fields || !listed.check_name_length(name, name)) continue;
        fields->allow_only({"points", "scoring", "hidden", "visibility"});
        const auto scoring = fields->choice("scoring", {"each", "all"});

        groups.push_back({name, fields->number("points", 0, max_points),
                          scoring == "all" ? Scoring::all : Scoring::each,
                          fields->flag("hidden").value_or(false),
                          fields->choice("visibility", {"visible", "hidden", "after_due_date",
                                                        "after_published"})});
    }
    return groups;
}

OrderedJson limits_to_json(const Limits& limits) {
    OrderedJson json{{"time_ms", limits.time_ms},
                     {"memory_mb", limits.memory_mb},
                     {"output_mb", limits.output_mb}};
    if (limits.disk_mb != Limits().disk_mb) json["disk_mb"] = limits.disk_mb;
    if (limits.processes != Limits().processes) json["processes"] = limits.processes;
    if (!limits.time_factor.empty()) json["time_factor"] = limits.time_factor;
    if (limits.max_timeouts) json["max_timeouts"] = *limits.max_timeouts;
    return json;
}

}  // namespace grader
