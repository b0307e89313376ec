#pragma once

#include <utility>
#include <vector>

namespace grader {

/// Defined at namespace scope, it adds one row to a table that a lower folder reads, so that no
/// central file lists the rows. Their order is the linker's, and must not matter.
template <class Row>
class Registered {
public:
    explicit Registered(Row row) { rows().push_back(std::move(row)); }

    static const std::vector<Row>& all() { return rows(); }

private:
    static std::vector<Row>& rows() {
        static std::vector<Row> table;
        return table;
    }
};

}  // namespace grader
