#include "runtimes/native/glue.hpp"

#include <algorithm>
#include <set>

#include "os/transformed.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

/// Frees every word of `code` from the user's macros, keywords too: #define int long long.
std::string undefine_words(std::string_view code, const std::string& function) {
    const auto is_word_letter = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_';
    };
    std::set<std::string> seen{function, "defined", "and",    "or",   "not",
                               "xor",    "compl",   "bitand", "bitor"};
    std::string lines;
    for (const auto* at = code.begin();
         (at = std::find_if(at, code.end(), is_word_letter)) != code.end();) {
        const auto* end = std::find_if_not(at, code.end(), is_word_letter);
        const std::string word(at, end);
        at = end;
        if (std::isalpha(static_cast<unsigned char>(word[0])) != 0 && seen.insert(word).second)
            lines += "#undef " + word + "\n";
    }
    return lines;
}

std::string plugin_signature(const Signature& signature) {
    const auto types =
        transformed(signature.parameters, [](const auto& one) { return to_string(one.type); });
    return to_string(signature.returns) + "(" + join(types, ",") + ")";
}

}  // namespace

std::string make_glue(const Signature& signature, const std::string& code) {
    const std::string glue =
        "#define GRADER_SIGNATURE \"" + plugin_signature(signature) + "\"\n" + code + "\n";
    return "#pragma pack()\n" + undefine_words(glue, signature.name) + glue;
}

}  // namespace grader
