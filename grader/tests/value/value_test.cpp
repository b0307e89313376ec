#include <doctest/doctest.h>

#include "os/error.hpp"
#include "problems/random.hpp"
#include "tests/support/values.hpp"
#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

Value random_value(Random& random, int depth) {
    switch (random.below(depth > 0 ? 7 : 5)) {
        case 0: return {static_cast<int64_t>(random.bits())};
        case 1: return {random.between(-1000, 1000) / 7.0};
        case 2: return {random.chance(50)};
        case 3: return {std::string(random.bits() % 5, static_cast<char>(random.bits()))};
        case 4: return {Foreign{"None"}};
        default: break;
    }
    Array items(random.bits() % 4);
    for (Value& item : items) item = random_value(random, depth - 1);
    return {std::move(items)};
}

std::string misfit_of(const std::string& json, const std::string& type) {
    Value value = value_of(json);
    return conform(value, parse_type(type).value()).value_or("fits");
}

std::string syntax_fault_of(const std::string& text) {
    try {
        read_json(text, "f");
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

TEST_CASE("a value survives the wire, and no cut or longer encoding passes for one") {
    Random random(1);
    for (int round = 0; round < 500; ++round) {
        const Value value = random_value(random, 4);
        const std::string bytes = encode(value);
        CHECK(decode(bytes) == value);
        CHECK_FALSE(decode(bytes.substr(0, random.bits() % bytes.size())));
        CHECK_FALSE(decode(bytes + "i"));
    }
}

TEST_CASE("a packed array is the array that it was made from") {
    Random random(3);
    for (int round = 0; round < 500; ++round) {
        const Array items{random_value(random, 4), {int64_t{round - 200}}, {round - 200.0}};
        const Value packed = decode(encode(items)).value();
        REQUIRE(packed.get_if<PackedArray>() != nullptr);
        CHECK(encode(packed) == encode(items));
        CHECK(encoded_size(packed) == encode(items).size());
        CHECK(to_string(packed) == to_string(Value{items}));
        CHECK(Items(packed).size() == items.size());
        CHECK(packed.get<Array>() == items);
        CHECK(packed != Value{Array{items[0], items[1]}});
        CHECK(Value{Array{items[0], items[1]}} != packed);
        CHECK(packed != Value{Array{items[0], items[2], items[1]}});
    }
    const Array extremes{{INT64_MIN}, {INT64_MAX}, {-0.0}, {0x1p53}, {-0x1p63}, {1e300}};
    CHECK(encode(decode(encode(extremes)).value()) == encode(extremes));
}

TEST_CASE("a packed array conforms as a plain one does") {
    for (const char* json :
         {"[]", "[[]]", "[[], 1]", "[1, -300]", "[1, 2.5]", "[2147483648]", "[9223372036854775808]",
          "[-0.0]", "[true, false]", R"(["a", ""])", "[[1], [2, null]]", R"([{"a": [1]}, 2])"}) {
        for (const char* type : {"int", "int[]", "long[]", "double[]", "bool[]", "string[]",
                                 "int[][]", "double[][]"}) {
            Value plain = value_of(json);
            Value packed = value_from_json(read_json(json, "f", "").root);
            REQUIRE(packed.get_if<PackedArray>() != nullptr);
            const auto fault = conform(plain, parse_type(type).value());
            CHECK(conform(packed, parse_type(type).value()) == fault);
            if (!fault) CHECK(encode(packed) == encode(plain));
        }
    }
}

TEST_CASE("hostile bytes are refused without deep recursion or a huge allocation") {
    std::string nested;
    for (int level = 0; level < 100'000; ++level) nested += std::string("a\1\0\0\0", 5);
    CHECK_FALSE(decode(nested));
    CHECK_FALSE(decode("a\xff\xff\xff\xff"));
    CHECK_FALSE(decode("s\xff\xff\xff\x7f."));
}

TEST_CASE("a value conforms only where nothing is lost") {
    CHECK(misfit_of("2147483647", "int") == "fits");
    CHECK(misfit_of("2147483648", "int") == "is 2147483648, which a 32-bit int cannot hold");
    CHECK(misfit_of("true", "int") == "is the bool true, not an int");
    CHECK(misfit_of("1", "bool") == "is 1, not a bool");
    CHECK(misfit_of("1.5", "long") == "is 1.5, not a long");
    CHECK(misfit_of("9223372036854775808", "long") != "fits");
    CHECK(misfit_of("-9223372036854775809", "long") != "fits");
    CHECK(misfit_of(R"([[1], [2, "3"]])", "int[][]") == R"([1][1] is the string "3", not an int)");
    Value not_a_number{std::nan("")};
    CHECK(conform(not_a_number, {Scalar::real}) == "is NaN, not a finite number");
}

TEST_CASE("the greatest integer of a type is the greatest that conforms") {
    CHECK(greatest_integer(Scalar::int32) == INT32_MAX);
    CHECK(greatest_integer(Scalar::int64) == INT64_MAX);
    CHECK_FALSE(greatest_integer(Scalar::real));
    CHECK_FALSE(greatest_integer(Scalar::node));
}

TEST_CASE("a number that is exactly an integer is read as one") {
    CHECK(value_of("9007199254740993.0") == Value{int64_t{9007199254740993}});
    CHECK(value_of("-9.223372036854775808e18") == Value{INT64_MIN});
    CHECK(value_of("1200E-2") == Value{int64_t{12}});
    CHECK(value_of("1e+3") == Value{int64_t{1000}});
    CHECK(value_of("1.25e1") == Value{12.5});
    CHECK(std::signbit(value_of("-0.0").get<double>()));
}

TEST_CASE("comments and trailing commas go, and strings keep what looks like them") {
    CHECK(value_of("[1, /* , ] */ 2, // x\r3,]") == value_of("[1, 2, 3]"));
    CHECK(value_of(R"(["//", "\"/*", ",]"])").get<Array>()[1] == Value{std::string("\"/*")});
    CHECK(syntax_fault_of("[,]").starts_with("f: line 1, column 2:"));
}

TEST_CASE("a syntax fault gives its line, and its column in characters") {
    CHECK(syntax_fault_of("[\n\"한글\" 2]").starts_with("f: line 2, column 6:"));
    CHECK(syntax_fault_of("[1,\n2") ==
          "f: line 2, column 2: the file ends too early; it may be cut short");
    CHECK(syntax_fault_of(std::string("[1]\0[2]", 7))
              .starts_with("f: line 1, column 4: a zero byte"));
    CHECK(syntax_fault_of("[1e999]").starts_with("f: line 1, column 6: number overflow"));
}

TEST_CASE("digests are SHA-256, and fields cannot run into each other") {
    CHECK(digest_of("abc") == "ba7816bf8f01cfea414140de5dae2223");
    CHECK(digest_of_fields({{"a", "xy"}, {"b", "z"}}) !=
          digest_of_fields({{"a", "x"}, {"b", "yz"}}));
}

}  // namespace
}  // namespace grader
