#include "suite/yaml_fields.hpp"

#include <spdlog/spdlog.h>
#include <yaml-cpp/yaml.h>

#include <set>

#include "os/error.hpp"
#include "suite/data_files.hpp"
#include "text/display.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

YAML::Node load_yaml(const fs::path& file, const fs::path& root, const Constants& constants) {
    std::error_code absent;
    if (!fs::exists(fs::symlink_status(file, absent))) return {};
    require_usable(file, root);
    const auto text = decode_unicode(read_input_file(file, mebibyte));
    if (!text) throw InputError(file.string() + ": it is not text, or is damaged UTF-16");
    try {
        // The library knows no lone CR, and would read such a file as one line.
        const std::string lines = replace_all(replace_all(*text, "\r\n", "\n"), "\r", "\n");
        YAML::Node node = YAML::Load(with_constants(lines, constants));
        if (node.IsMap() || node.IsNull()) return node;
    } catch (const YAML::Exception& error) {
        throw InputError(fmt::format("{}:{}:{}: {}", file.string(), error.mark.line + 1,
                                     error.mark.column + 1, error.msg));
    }
    throw InputError(file.string() + ": it must be a map of keys to values");
}

}  // namespace

YamlFields::YamlFields(const YAML::Node& node, std::string place, Faults& faults)
    : node_(std::make_shared<YAML::Node>(node.IsMap() ? node : YAML::Node(YAML::NodeType::Map))),
      place_(std::move(place)),
      faults_(&faults) {
    std::set<std::string> seen;
    for (const std::string& key : keys()) {
        if (!seen.insert(key).second) fault(key, "duplicate key");
        if (key == "<<") fault(key, "merge keys are not supported; write the entries out");
    }
}

YamlFields YamlFields::read(const fs::path& file, const fs::path& root, const Constants& constants,
                            Faults& faults) {
    try {
        return {load_yaml(file, root, constants), file.string() + ": ", faults};
    } catch (const InputError& error) {
        faults.add(error.what());
        return {YAML::Node(), "", faults};
    }
}

std::vector<std::string> YamlFields::keys() const {
    std::vector<std::string> names;
    for (const auto& entry : *node_) {
        if (entry.first.IsScalar()) names.push_back(entry.first.Scalar());
    }
    return names;
}

bool YamlFields::has(const std::string& key) const {
    const YAML::Node entry = (*node_)[key];
    return entry.IsDefined() && !entry.IsNull();
}

bool YamlFields::holds_map(const std::string& key) const {
    return has(key) && (*node_)[key].IsMap();
}

void YamlFields::fault(const std::string& key, const std::string& what) const {
    faults_->add(place_ + key + ": " + what);
}

void YamlFields::warn_of_misspellings(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) {
        const auto nearest = nearest_word(key, known, key.size() < 6 ? 1 : 2);
        if (nearest && *nearest != key)
            spdlog::warn("{}: ignored; did you mean {}?", printable(place_ + key), *nearest);
    }
}

YamlFields YamlFields::map(const std::string& key) const {
    if (has(key) && !holds_map(key)) fault(key, "must be a map of keys to values");
    return {holds_map(key) ? (*node_)[key] : YAML::Node(), place_ + key + ".", *faults_};
}

std::optional<std::string> YamlFields::text(const std::string& key) const {
    if (!has(key)) return std::nullopt;
    if (const YAML::Node entry = (*node_)[key]; entry.IsScalar()) return entry.Scalar();
    fault(key, "must be a single value");
    return std::nullopt;
}

std::optional<std::string> YamlFields::choice(const std::string& key,
                                              const std::vector<std::string>& choices) const {
    auto read = text(key);
    const auto wrong = choice_fault(read, choices);
    if (!wrong) return read;
    fault(key, *wrong);
    return std::nullopt;
}

std::optional<bool> YamlFields::flag(const std::string& key) const {
    bool value = false;
    if (!has(key)) return std::nullopt;
    if (YAML::convert<bool>::decode((*node_)[key], value)) return value;
    fault(key, "must be true or false");
    return std::nullopt;
}

std::optional<double> YamlFields::number(const std::string& key, double least, double most) const {
    const auto read = text(key);
    if (!read) return std::nullopt;
    const auto value = parse_decimal(replace_all(*read, "_", ""));
    if (value && *value >= least && *value <= most) return value;
    fault(key, fmt::format("is \"{}\", but must be a number from {} to {}", *read, least, most));
    return std::nullopt;
}

std::optional<std::vector<std::string>> YamlFields::words(const std::string& key) const {
    if (!has(key)) return std::nullopt;
    const YAML::Node entry = (*node_)[key];
    if (entry.IsScalar()) return split_words(entry.Scalar());
    std::vector<std::string> items;
    for (size_t index = 0; entry.IsSequence() && index < entry.size() && entry[index].IsScalar();
         ++index)
        items.push_back(entry[index].Scalar());
    if (entry.IsSequence() && items.size() == entry.size()) return items;
    fault(key, "must be a text or a list of texts");
    return std::nullopt;
}

}  // namespace grader
