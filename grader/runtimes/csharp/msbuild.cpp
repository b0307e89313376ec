#include "runtimes/csharp/msbuild.hpp"

#include <pugixml.hpp>

#include <algorithm>

#include "text/strings.hpp"
#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

std::string expand_properties(std::string_view text, const MsbuildProject& project) {
    // A property may double itself in each line.
    constexpr size_t max_value_bytes = 4 * kibibyte;
    std::string expanded;
    for (size_t open = text.find("$("); open != std::string_view::npos; open = text.find("$(")) {
        const size_t close = text.find(')', open);
        if (close == std::string_view::npos || expanded.size() > max_value_bytes) break;
        expanded += text.substr(0, open);
        expanded +=
            project.property(in_lowercase(std::string(text.substr(open + 2, close - open - 2))));
        text.remove_prefix(close + 1);
    }
    if (expanded.size() > max_value_bytes)
        throw ManifestError(project.path.string() + " has a value of more than 4 KiB");
    return std::string(trim(expanded.append(text)));
}

bool meets_condition(const pugi::xml_node& node, const MsbuildProject& project) {
    const std::string condition =
        in_lowercase(expand_properties(node.attribute("Condition").value(), project));
    const size_t sign = std::min(condition.find("=="), condition.find("!="));
    if (sign == std::string::npos) return condition.empty();
    const auto side = [](const std::string& text) { return replace_all(trim(text), "'", ""); };
    return std::ranges::count(condition, '\'') <= 4 &&
           (side(condition.substr(0, sign)) == side(condition.substr(sign + 2))) ==
               (condition[sign] == '=');
}

void read_groups(const pugi::xml_node& root, const char* group_name, const MsbuildProject& project,
                 const std::function<void(const pugi::xml_node&)>& take) {
    for (const pugi::xml_node& group : root.children(group_name)) {
        if (!meets_condition(group, project)) continue;
        for (const pugi::xml_node& node : group.children()) {
            if (node.type() == pugi::node_element && meets_condition(node, project)) take(node);
        }
    }
}

void load_msbuild_file(pugi::xml_document& document, const Files& files, const fs::path& path) {
    const std::string text = manifest_text(files, path);
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) throw ManifestError(path.string() + " is not XML: " + parsed.description());
}

}  // namespace

std::string MsbuildItem::value(const std::string& name) const {
    return values.contains(name) ? values.at(name) : "";
}

std::string MsbuildProject::property(const std::string& name) const {
    return properties.contains(name) ? properties.at(name) : "";
}

bool MsbuildProject::is_on(const std::string& name) const {
    const std::string value = in_lowercase(property(name));
    return value == "true" || value == "enable";
}

MsbuildProject evaluate_msbuild(const Files& files, const fs::path& path) {
    pugi::xml_document shared;
    if (const auto props = nearest_file(files, path.parent_path(), "Directory.Build.props"))
        load_msbuild_file(shared, files, *props);
    pugi::xml_document own;
    load_msbuild_file(own, files, path);
    const std::vector<pugi::xml_node> roots{shared.child("Project"), own.child("Project")};

    MsbuildProject project{path,
                           {{"configuration", "Release"},
                            {"platform", "AnyCPU"},
                            {"msbuildprojectname", path.stem()},
                            {"assemblyname", path.stem()},
                            {"rootnamespace", replace_all(path.stem().string(), " ", "_")},
                            {"enabledefaultitems", "true"},
                            {"enabledefaultcompileitems", "true"},
                            {"defineconstants", "TRACE"}}};
    project.uses_sdk = !roots[1].attribute("Sdk").empty() || !roots[1].child("Sdk").empty();
    for (const pugi::xml_node& root : roots) {
        read_groups(root, "PropertyGroup", project, [&](const pugi::xml_node& node) {
            const std::string value = expand_properties(node.child_value(), project);
            project.properties[in_lowercase(node.name())] = value;
        });
    }
    for (const pugi::xml_node& root : roots) {
        read_groups(root, "ItemGroup", project, [&](const pugi::xml_node& node) {
            MsbuildItem item{in_lowercase(node.name()), {}};
            for (const pugi::xml_attribute& attribute : node.attributes()) {
                item.values[in_lowercase(attribute.name())] =
                    expand_properties(attribute.value(), project);
            }
            for (const pugi::xml_node& child : node.children()) {
                item.values[in_lowercase(child.name())] =
                    expand_properties(child.child_value(), project);
            }
            project.items.push_back(std::move(item));
        });
    }
    return project;
}

Words msbuild_list(const std::string& text) {
    const std::string lines = replace_all(text, ";", "\n");
    Words parts;
    for (const std::string_view line : split_lines(lines)) {
        if (!trim(line).empty()) parts.emplace_back(trim(line));
    }
    return parts;
}

}  // namespace grader
