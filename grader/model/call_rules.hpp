// What a suite says of a function or method beyond its signature.
#pragma once

#include "value/node_type.hpp"

namespace grader {

/// Both ends are included.
struct LengthRange {
    size_t least = 0;
    size_t most = 0;

    bool operator==(const LengthRange&) const = default;
};

/// What `grader stress` may make up for a parameter. Nothing else heeds them.
struct InputBounds {
    /// Of every number in it. This type holds each long and each double exactly.
    std::optional<long double> min = {};
    std::optional<long double> max = {};
    /// Of the outermost array, string, list or tree, and of what that holds.
    std::optional<LengthRange> length = {};
    std::optional<LengthRange> inner_length = {};
    std::optional<std::string> alphabet = {};
    std::optional<bool> sorted = {};
    std::optional<bool> distinct = {};

    bool operator==(const InputBounds&) const = default;
};

/// Both indices are of earlier parameters.
struct ParameterRules {
    /// A case gives a value, and the node of that parameter which has it is passed.
    std::optional<size_t> inside = {};
    /// It is not passed. The tail of that list links to the item at this index, or nowhere for -1.
    std::optional<size_t> tail_of = {};
    InputBounds bounds = {};

    bool operator==(const ParameterRules&) const = default;
};

struct CallRules {
    /// One for each parameter, or none at all.
    std::vector<ParameterRules> parameters = {};
    /// The answer is this parameter after the call, or as many of its items as the call returns.
    std::optional<size_t> result = {};
    /// Of the answer, in place of its class's.
    std::optional<Notation> notation = {};
    /// The answer may share no node with the arguments.
    bool demands_copy = false;
    /// Where a statement allows more answers than the expected one: its words, which a WA quotes.
    std::string other_answers = {};

    const ParameterRules& of(size_t parameter) const {
        static const ParameterRules none;
        return parameter < parameters.size() ? parameters[parameter] : none;
    }
    /// The type of what is compared.
    const Type& answer_type(const Signature& signature) const {
        return result ? signature.parameters.at(*result).type : signature.returns;
    }
    bool operator==(const CallRules&) const = default;
};

}  // namespace grader
