// Made-up statements in the sites' forms, and importing them.
#pragma once

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "import/import.hpp"
#include "tests/support/suites.hpp"
#include "text/strings.hpp"
#include "value/json_value.hpp"

namespace grader::tests::importing {

using Cells = std::vector<std::string>;

inline std::string as_html(const std::string& text) {
    return replace_all(replace_all(replace_all(text, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
}

inline std::string programmers_page(const Cells& header, const std::vector<Cells>& rows,
                                    const std::string& heading = "입출력 예") {
    std::string page = "# [level 1] 지어낸 문제 - 1 \n\n### 문제 설명\n\n<p></p>\n\n<h5>" +
                       heading + "</h5>\n<table class=\"table\">\n<thead><tr>\n";
    for (const std::string& cell : header) page += "<th>" + as_html(cell) + "</th>\n";
    page += "</tr>\n</thead>\n<tbody>";
    for (const Cells& row : rows) {
        page += "<tr>\n";
        for (const std::string& cell : row) page += "<td>" + as_html(cell) + "</td>\n";
        page += "</tr>\n";
    }
    return page + "</tbody>\n</table>\n";
}

struct InputAndOutput {
    std::string input;
    std::string output;
};

inline std::string leetcode_page(const std::vector<InputAndOutput>& examples,
                                 const std::string& text = "", const Cells& constraints = {}) {
    std::string page =
        "<h2><a href=\"https://example.com/\">7. Made Up</a></h2><h3>Easy</h3><hr><p>" + text +
        "</p>\n";
    for (size_t index = 0; index < examples.size(); ++index)
        page += "\n<p><strong>Example " + std::to_string(index + 1) +
                ":</strong></p>\n\n<pre><strong>Input:</strong> " + as_html(examples[index].input) +
                "\n<strong>Output:</strong> " + as_html(examples[index].output) + "\n</pre>\n";
    page += "<p><strong>Constraints:</strong></p><ul>";
    for (const std::string& line : constraints) page += "\n\t<li>" + line + "</li>";
    return page;
}

inline std::string leetcode_example(const std::string& input, const std::string& output,
                                    const std::string& text = "") {
    return leetcode_page({InputAndOutput{input, output}}, text);
}

inline NamedText java(const Cells& declarations, const std::string& name = "Solution") {
    std::string text = "class " + name + " {\n";
    for (const std::string& line : declarations) text += "    public " + line + " {}\n";
    return {"Solution.java", text + "}"};
}

struct Imported {
    Json suite;
    /// The summary and the warnings.
    std::string said;

    /// Null where there is nothing at that JSON pointer.
    Json at(const std::string& pointer) const {
        const Json::json_pointer place(pointer);
        return suite.contains(place) ? suite.at(place) : Json();
    }

    void check(const std::string& pointer, const std::string& json) const {
        CHECK_MESSAGE(at(pointer) == Json::parse(json), pointer, " is not ", json, " in ", suite);
    }

    /// `json` has an array of the input and the answer for each.
    void check_cases(const std::string& json) const {
        Json cases = Json::array();
        for (const Json& test : suite.at("cases"))
            cases.push_back(Json::array({test.at("input"), test.at("expected")}));
        CHECK(cases == Json::parse(json));
    }

    std::string signature() const {
        const Json& function = suite.at("function");
        const auto typed = [](const Json& part, const char* key) {
            return part.at(key).get<std::string>() + " " + part.at("name").get<std::string>();
        };
        Cells parameters;
        for (const Json& parameter : function.at("params"))
            parameters.push_back(typed(parameter, "type"));
        return typed(function, "returns") + "(" + join(parameters, ", ") + ")";
    }
};

/// Also checks that the suite loads.
inline Imported imported(const std::string& page, const NamedText& source = {},
                         const std::string& name = "README.md") {
    const Scratch scratch;
    std::vector<fs::path> sources;
    if (!source.name.empty()) sources.push_back(saved(source.name, source.text));
    const importer::ImportedSuite result = importer::import_statement(saved(name, page), sources);
    CHECK(refusal_of_json(result.json) == not_refused);
    return {Json::parse(result.json), result.summary + "\n" + join(result.warnings, "\n")};
}

inline void check_refused(const std::string& page, const NamedText& source,
                          const std::string& reason) {
    check_holds(refusal_of([&] { imported(page, source); }), reason);
}

}  // namespace grader::tests::importing
