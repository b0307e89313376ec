#pragma once

#include <string>

namespace grader {

/// Points that a teacher adds to one student's score, or takes off.
struct Adjustment {
    std::string name;
    double points = 0;
    std::string reason = {};

    bool operator==(const Adjustment&) const = default;
};

}  // namespace grader
