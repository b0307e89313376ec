// A Polygon package's problem.xml, and the programs that it names.
#pragma once

#include <pugixml.hpp>

#include "formats/loaded_problem.hpp"

namespace grader {

/// What one of Polygon's names for a compiler, such as cpp.g++17, asks for.
SourceType polygon_source_type(const std::string& type);

class PolygonDescription {
public:
    /// Throws InputError, as all its functions do.
    explicit PolygonDescription(const Origin& origin);

    pugi::xml_node problem() const { return document_.child("problem"); }
    /// The one named "tests".
    pugi::xml_node test_set() const;

    [[noreturn]] void refuse(const std::string& why) const;
    /// It lies inside the package, and need not exist.
    fs::path path_of(const std::string& written) const;
    /// The file of test `number` that the `pattern` element of `set` names.
    fs::path numbered_file(pugi::xml_node set, const char* pattern, size_t number) const;
    /// Within the range, with `usual` for an empty text.
    double number(const char* name, const std::string& text, double usual, double most) const;
    /// The program whose `source` element `owner` holds.
    Helper program(pugi::xml_node owner) const;

private:
    const Origin& origin_;
    pugi::xml_document document_;
};

/// Each solution's tag is its promise.
std::vector<Example> read_polygon_examples(const LoadedProblem& package);
DataChecks read_polygon_checks(const LoadedProblem& package);

}  // namespace grader
