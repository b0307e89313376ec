#include "formats/json/bounds.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace grader {
namespace {

std::optional<long double> read_bound(const Fields& bounds, const std::string& key,
                                      const Type& type) {
    const bool is_whole = greatest_integer(type.innermost()).has_value();
    if (!is_whole && type.innermost() != Scalar::real && !type.holds_nodes()) {
        if (bounds.has(key))
            bounds.fault(key, "is for numbers, and " + to_string(type) + " holds none");
        return std::nullopt;
    }
    const auto number = bounds.value(key, is_whole ? type.innermost() : Scalar::real);
    if (!number) return std::nullopt;
    return is_whole ? static_cast<long double>(number->get<int64_t>()) : number->get<double>();
}

std::optional<LengthRange> read_length(const Fields& bounds, const std::string& key) {
    const auto read = bounds.value(key, Type::array_of(Scalar::int32));
    if (!read) return std::nullopt;
    const auto& ends = read->get<Array>();
    if (ends.size() == 2 && 0 <= ends[0].get<int64_t>() &&
        ends[0].get<int64_t>() <= ends[1].get<int64_t>())
        return {{static_cast<size_t>(ends[0].get<int64_t>()),
                 static_cast<size_t>(ends[1].get<int64_t>())}};
    bounds.fault(key, "must be the least and the greatest length, such as [1, 50]");
    return std::nullopt;
}

OrderedJson bound_to_json(long double number) {
    if (std::trunc(number) == number && number >= INT64_MIN && number <= INT64_MAX)
        return static_cast<int64_t>(number);
    return static_cast<double>(number);
}

}  // namespace

InputBounds read_bounds(const Fields& parameter, const Type& type) {
    const Fields fields = parameter.map("bounds");
    fields.allow_only({"min", "max", "length", "inner_length", "alphabet", "sorted", "distinct"});
    InputBounds bounds{read_bound(fields, "min", type), read_bound(fields, "max", type),
                       read_length(fields, "length"),   read_length(fields, "inner_length"),
                       fields.text("alphabet"),         fields.flag("sorted"),
                       fields.flag("distinct")};
    if (bounds.min && bounds.max && *bounds.min > *bounds.max)
        fields.fault("min", "is greater than max");
    return bounds;
}

OrderedJson bounds_to_json(const InputBounds& bounds) {
    OrderedJson json = OrderedJson::object();
    if (bounds.min) json["min"] = bound_to_json(*bounds.min);
    if (bounds.max) json["max"] = bound_to_json(*bounds.max);
    if (bounds.length) json["length"] = {bounds.length->least, bounds.length->most};
    if (bounds.inner_length)
        json["inner_length"] = {bounds.inner_length->least, bounds.inner_length->most};
    if (bounds.alphabet) json["alphabet"] = *bounds.alphabet;
    if (bounds.sorted) json["sorted"] = *bounds.sorted;
    if (bounds.distinct) json["distinct"] = *bounds.distinct;
    return json;
}

}  // namespace grader
