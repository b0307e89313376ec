#include "problems/bundled.hpp"

#include "problems/ricochet/ricochet.hpp"

namespace grader {

const Problems& known_problems() {
    static const Problems table{&ricochet_problem()};
    return table;
}

}  // namespace grader
