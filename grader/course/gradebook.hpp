#pragma once

#include "course/matching.hpp"

namespace grader {

struct Mark {
    Author author;
    /// None where the judge could give none.
    std::optional<double> score;
    /// They handed in nothing, or nothing to judge.
    bool is_missing = false;
};

/// The roster with one column of scores filled in, as the platform that it came from imports it.
class Gradebook {
public:
    /// The scores go to the column named `title`, which is added if there is none. Throws
    /// InputError where several could be meant, or where the column takes no points.
    Gradebook(Roster roster, const std::string& title);

    /// Whoever is known to have handed in nothing gets 0. Scores are scaled to the points that the
    /// roster gives the column.
    std::string to_csv(const std::vector<Mark>& marks, double max_score) const;

private:
    Roster roster_;
    size_t column_ = 0;
    /// What the roster says that the column is worth, or 0.
    double points_ = 0;
    /// Moodle imports the teacher's own comments from here on, so they go back just as they came.
    size_t first_comment_column_ = std::string::npos;

    void choose_column(const std::string& title);
    double stated_points() const;
    /// By row, for those that get one.
    std::map<size_t, std::string> new_grades(const std::vector<Mark>& marks, double scale) const;
    std::vector<size_t> written_columns() const;
    std::string line_of(const CsvRow& row, const std::vector<size_t>& columns) const;
};

}  // namespace grader
