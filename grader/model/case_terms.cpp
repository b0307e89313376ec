#include "model/case_terms.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {

const std::vector<std::string>& text_comparison_names() {
    static const std::vector<std::string> names{"tokens", "lines", "exact", "contains", "regex"};
    return names;
}

TextComparison text_comparison_named(const std::string& name) {
    const auto& names = text_comparison_names();
    return static_cast<TextComparison>(std::ranges::find(names, name) - names.begin());
}

std::string name_of(TextComparison comparison) {
    return comparison == TextComparison::dmoj
               ? "dmoj"
               : text_comparison_names().at(static_cast<size_t>(comparison));
}

std::optional<std::string> regex_fault(const std::string& pattern) {
    const RE2 regex(pattern, RE2::Quiet);
    if (regex.ok()) return std::nullopt;
    return "is no regular expression: " + regex.error() +
           "; the syntax is RE2's, which has no look-around and no back-references";
}

ByteSource bytes_of(const FileContent& content) {
    const auto* file = std::get_if<fs::path>(&content);
    return file != nullptr ? ByteSource::open(*file) : ByteSource(std::get<std::string>(content));
}

std::string digest_of_further_terms(const CaseTerms& terms) {
    if (terms == CaseTerms{terms.flags, terms.arguments, terms.takes_score, terms.needs_score,
                           terms.max_score})
        return {};
    Array parts{{name_of(terms.comparison)},
                {int64_t{terms.expected_exit}},
                {terms.checks_output},
                {terms.is_static},
                terms.expected_errors ? Value{*terms.expected_errors} : Value{Null()}};
    for (const CaseFiles* files : {&terms.files, &terms.expected_files}) {
        Array listed;
        for (const auto& [path, content] : *files)
            listed.insert(listed.end(), {{path}, {digest_of(bytes_of(content))}});
        parts.push_back({std::move(listed)});
    }
    return digest_of(encode(parts));
}

}  // namespace grader
