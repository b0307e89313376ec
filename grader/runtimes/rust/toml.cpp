#include "runtimes/rust/toml.hpp"

#include <spdlog/fmt/fmt.h>
#include <nlohmann/json.hpp>

#define TOML_ENABLE_FORMATTERS 0
// Its assertions fail on some faulty texts, for which it goes on to throw.
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <algorithm>

#include "toolchain/projects/readers.hpp"

namespace grader {
namespace {

Json json_of(const toml::node& node) {
    Json json;
    if (const toml::table* table = node.as_table()) {
        json = Json::object();
        for (const auto& [key, value] : *table) json[std::string(key.str())] = json_of(value);
    } else if (const toml::array* array = node.as_array()) {
        json = Json::array();
        for (const toml::node& item : *array) json.push_back(json_of(item));
    } else if (const auto* text = node.as_string()) {
        json = text->get();
    } else if (const auto* flag = node.as_boolean()) {
        json = flag->get();
    }
    return json;
}

}  // namespace

Json toml_as_json(const std::string& text, const std::string& name) {
    // The library bounds the depth of brackets, but recurses once for each dot in a key.
    constexpr ptrdiff_t max_dots = 2000;
    if (std::ranges::count(text, '.') > max_dots)
        throw ManifestError(fmt::format("{} holds more than {} dots", name, max_dots));
    try {
        return json_of(toml::parse(text));
    } catch (const toml::parse_error& error) {
        throw ManifestError(fmt::format("{} has a fault in line {}: {}", name,
                                        error.source().begin.line, error.description()));
    }
}

}  // namespace grader
