#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/drawing.hpp"
#include "problems/random.hpp"
#include "value/value.hpp"

namespace grader {

struct BrokenRule {
    std::string parameter;
    std::string fault;
};

/// What input to generate. The generator chooses whatever is left open.
struct Recipe {
    std::string kind;
    std::optional<int64_t> rows = {};
    std::optional<int64_t> columns = {};
    /// From 0 to 1: how large an input may get, between the least and the most that is legal.
    double scale = 1;
    /// From 0 to 1: how long to search, for kinds that are found by search.
    double effort = 1;
};

/// Returns true to take a candidate, which ends the offers.
using Offer = std::function<bool(const Array& candidate)>;

using RangeOffer = std::function<bool(size_t first, size_t count)>;

/// Offers ranges of a sequence, from the whole down to each item. True once one is taken.
inline bool offer_each_range(size_t length, const RangeOffer& offer) {
    for (size_t count = length; count > 0; count /= 2) {
        for (size_t first = 0; first + count <= length; first += count) {
            if (offer(first, count)) return true;
        }
    }
    return false;
}

/// A problem that the judge knows by name. Arguments always conform to its signature, and all but
/// `validate` take only valid ones.
class Problem {
public:
    virtual ~Problem() = default;

    virtual std::string_view name() const = 0;
    virtual const Signature& signature() const = 0;

    virtual std::vector<BrokenRule> validate(const Array& arguments) const = 0;

    virtual Value solve(const Array& arguments) const = 0;

    /// The input with the reason for its answer.
    virtual Drawing draw(const Array& arguments) const = 0;

    /// The names that `generate` takes.
    virtual std::vector<std::string> kinds() const = 0;

    /// A valid input, which depends on `recipe` and `random` alone. Throws InputError for a recipe
    /// that the problem's rules forbid.
    virtual Array generate(const Recipe& recipe, Random& random) const = 0;

    /// Offers valid inputs that are simpler than `arguments`, boldest first, until one is taken.
    virtual void shrink(const Array& arguments, const Offer& offer) const = 0;
};

/// The known problems. The first is that of a suite which names none.
using Problems = std::vector<const Problem*>;

inline const Problem* find_problem(const Problems& problems, std::string_view name) {
    for (const Problem* problem : problems) {
        if (problem->name() == name) return problem;
    }
    return nullptr;
}

}  // namespace grader
