#include "value/json_value.hpp"
#include "os/lists.hpp"
#include "value/placeholder.hpp"

#include <nlohmann/json.hpp>

#include <limits>

namespace grader {
namespace {

std::string json_scalar_text(const OrderedJson& json) {
    return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

void append_json(std::string& out, const OrderedJson& json, size_t depth, size_t levels) {
    if (!json.is_structured()) {
        out += json_scalar_text(json);
        return;
    }
    const bool is_spread =
        depth < levels && std::any_of(json.begin(), json.end(),
                                      [](const OrderedJson& item) { return item.is_structured(); });
    out += json.is_object() ? '{' : '[';
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin()) out += is_spread ? "," : ", ";
        if (is_spread) out.append("\n").append(2 * (depth + 1), ' ');
        if (json.is_object()) out.append(json_scalar_text(item.key())).append(": ");
        append_json(out, *item, depth + 1, levels);
    }
    if (is_spread) out.append("\n").append(2 * depth, ' ');
    out += json.is_object() ? '}' : ']';
}

}  // namespace

Json packed_json(std::string_view bytes) {
    const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
    return Json::binary({first, first + bytes.size()});
}

std::string_view packed_bytes(const Json& json) {
    const Json::binary_t& bytes = json.get_binary();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Value value_from_json(const Json& json) {
    if (json.is_binary()) return packed_value(std::string(packed_bytes(json)));
    if (json.is_array()) return {transformed(json, value_from_json)};
    const bool exceeds_int64 =
        json.is_number_unsigned() && json.get<uint64_t>() > std::numeric_limits<int64_t>::max();
    if (json.is_number_float() || exceeds_int64) return {json.get<double>()};
    if (json.is_number()) return {json.get<int64_t>()};
    if (json.is_boolean()) return {json.get<bool>()};
    if (json.is_string()) return {json.get<std::string>()};
    if (json.is_object() && json.size() == 1)
        return object_with(json.begin().key(), value_from_json(json.front()));
    return json.is_null() ? Value{Null()} : Value{Foreign{"an object"}};
}

OrderedJson value_to_json(const Value& value) {
    if (value.is_array()) {
        OrderedJson json = OrderedJson::array();
        for (const Value& item : Items(value)) json.push_back(value_to_json(item));
        return json;
    }
    if (const auto* text = value.get_if<std::string>()) return *text;
    if (const auto* integer = value.get_if<int64_t>()) return *integer;
    if (const auto* real = value.get_if<double>()) return *real;
    if (value.is_null()) return nullptr;
    if (const auto* truth = value.get_if<bool>()) return *truth;
    if (const auto call = referenced_call(value)) return {{"result_of", *call}};
    return value == any_result() ? OrderedJson{{"any", true}} : OrderedJson::object();
}

OrderedJson arguments_to_json(const Signature& signature, const Array& arguments) {
    OrderedJson json = OrderedJson::object();
    for (size_t index = 0; index < arguments.size(); ++index) {
        json[signature.parameters.at(index).name] = value_to_json(arguments[index]);
    }
    return json;
}

std::string format_json(const OrderedJson& json, size_t levels, size_t depth) {
    std::string text;
    append_json(text, json, depth, depth + levels);
    return text;
}

}  // namespace grader
