// Turns a function into a grader plugin:
//
//   #include <grader/plugin.hpp>
//   int solution(const std::vector<std::string>& board) { ... }
//   GRADER_SOLUTION(solution)
//
//   g++ -std=c++20 -O2 -shared -fPIC -IPREFIX/include solver.cpp -o solver.so
//
// Parameters and the result are integers of 32 or 64 bits, double, bool, std::string, or
// std::vector of any of these. Parameters may be taken by value or by reference.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "plugin_abi.h"

namespace grader::plugin_detail {

/// A signature, spelled at compile time.
struct Spelling {
    std::array<char, 1024> letters{};
    std::size_t size = 0;

    constexpr Spelling operator+(std::string_view text) const {
        Spelling longer = *this;
        for (const char letter : text) longer.letters[longer.size++] = letter;
        return longer;
    }
};

template <class Type>
struct Codec {
    static_assert(!std::is_same_v<Type, Type>,
                  "GRADER_SOLUTION supports integers of 32 or 64 bits, double, bool, std::string "
                  "and std::vector of these");
};

template <std::integral Integer>
requires(sizeof(Integer) == 4 || sizeof(Integer) == 8) struct Codec<Integer> {
    static constexpr Spelling spell(const Spelling& before) {
        return before + (sizeof(Integer) == 4 ? "int" : "long");
    }
    static Integer read(const grader_host& host) {
        return static_cast<Integer>(host.read_integer());
    }
    static void write(const grader_host& host, Integer value) {
        if (std::cmp_greater(value, std::numeric_limits<long long>::max())) {
            host.write_other(std::to_string(value).c_str());
        } else {
            host.write_integer(static_cast<long long>(value));
        }
    }
};

template <>
struct Codec<double> {
    static constexpr Spelling spell(const Spelling& before) { return before + "double"; }
    static double read(const grader_host& host) { return host.read_real(); }
    static void write(const grader_host& host, double value) { host.write_real(value); }
};

template <>
struct Codec<bool> {
    static constexpr Spelling spell(const Spelling& before) { return before + "bool"; }
    static bool read(const grader_host& host) { return host.read_bool() != 0; }
    static void write(const grader_host& host, bool value) { host.write_bool(value ? 1 : 0); }
};

template <>
struct Codec<std::string> {
    static constexpr Spelling spell(const Spelling& before) { return before + "string"; }
    static std::string read(const grader_host& host) {
        unsigned long size = 0;
        const char* text = host.read_text(&size);
        return {text, size};
    }
    static void write(const grader_host& host, const std::string& text) {
        host.write_text(text.data(), text.size());
    }
};

template <class Item>
struct Codec<std::vector<Item>> {
    static constexpr Spelling spell(const Spelling& before) {
        return Codec<Item>::spell(before) + "[]";
    }
    static std::vector<Item> read(const grader_host& host) {
        const unsigned long length = host.read_length();
        std::vector<Item> items;
        items.reserve(length);
        while (items.size() < length) items.push_back(Codec<Item>::read(host));
        return items;
    }
    static void write(const grader_host& host, const std::vector<Item>& items) {
        host.write_length(items.size());
        for (const auto& item : items) Codec<Item>::write(host, item);
    }
};

template <class Type>
using CodecOf = Codec<std::remove_cvref_t<Type>>;

template <class Result, class... Parameters>
constexpr Spelling spell_signature(Result (* /*function*/)(Parameters...)) {
    Spelling text = CodecOf<Result>::spell({}) + "(";
    [[maybe_unused]] std::string_view separator;
    ((text = CodecOf<Parameters>::spell(text + std::exchange(separator, ","))), ...);
    return text + ")";
}

template <class Result, class... Parameters>
void invoke(const grader_host& host, Result (*function)(Parameters...)) {
    // Braces make the reads run from left to right.
    std::tuple<std::remove_cvref_t<Parameters>...> arguments{CodecOf<Parameters>::read(host)...};
    const auto call = [&](auto&... argument) {
        host.enter();
        const Result& answer = function(static_cast<Parameters&&>(argument)...);
        host.leave();
        CodecOf<Result>::write(host, answer);
    };
    std::apply(call, arguments);
}

template <auto Function>
struct Entry {
    static constexpr Spelling signature = spell_signature(Function);
    static void call(const grader_host* host) { plugin_detail::invoke(*host, Function); }
    static constexpr grader_plugin_info info{GRADER_PLUGIN_VERSION, signature.letters.data(), call};
};

}  // namespace grader::plugin_detail

/// Exports `function` as this plugin's solution. Use it once, outside any function.
#define GRADER_SOLUTION(function)                                                              \
    extern "C" __attribute__((visibility("default"))) const grader_plugin_info grader_plugin = \
        ::grader::plugin_detail::Entry<+(function)>::info;
