#include "import/plain_html.hpp"

#include <vector>

#include "import/pattern.hpp"
#include "os/error.hpp"
#include "os/file.hpp"
#include "text/strings.hpp"

namespace grader::importer {
namespace {

constexpr size_t max_page_tags = 50'000;
/// It keeps the text on its two sides apart, as the tag in whose place it stands did.
constexpr const char* empty_comment = "<!---->";

bool starts_markup(std::string_view text) {
    return text.size() > 1 && (std::isalpha(static_cast<unsigned char>(text[1])) != 0 ||
                               contains("/!?", text.substr(1, 1)));
}

/// A `>` in an attribute's quoted value does not end the tag.
size_t size_of_tag(std::string_view text) {
    for (size_t at = 0; (at = text.find_first_of("=>", at)) != std::string_view::npos;) {
        if (text[at] == '>') return at + 1;
        at = text.find_first_not_of(" \t\n\f", at + 1);
        if (at >= text.size() || (text[at] != '"' && text[at] != '\'')) continue;
        at = text.find(text[at], at + 1);
    }
    return text.size();
}

class HtmlSimplifier {
public:
    explicit HtmlSimplifier(std::string_view html) : rest_(html) {}

    std::string simplify() && {
        while (!rest_.empty()) {
            // Even if all of it is character references, it is past the limit on text.
            if (plain_.size() > 10 * mebibyte) throw InputError("it has more than 1 MiB of text");
            if (rest_[0] != '<') {
                plain_ += take(rest_.find('<'));
            } else if (!starts_markup(rest_)) {
                plain_ += "&lt;";
                take(1);
            } else if (rest_.starts_with("<!--")) {
                skip_past("-->");
            } else if (rest_[1] == '!' || rest_[1] == '?') {
                skip_past(">");
            } else {
                add_tag(take(size_of_tag(rest_)));
            }
        }
        return std::move(plain_);
    }

private:
    std::string_view rest_;
    std::string plain_;
    size_t tags_ = 0;
    /// Those that only their own end tag closes.
    std::vector<std::string> open_;

    std::string_view take(size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skip_past(std::string_view end) {
        take(rest_.find(end));
        take(end.size());
    }

    void add_tag(std::string_view tag) {
        if (++tags_ > max_page_tags) throw InputError("it has more than 50,000 tags");
        const bool is_end = tag[1] == '/';
        const std::string_view inner = tag.substr(is_end ? 2 : 1);
        const std::string name =
            in_lowercase(std::string(inner.substr(0, inner.find_first_of(" \t\n\f/>"))));
        const bool nests = has_match(name, "^(div|pre|h[1-6]|[uo]l|table|blockquote|section)$");
        if (nests) count_depth(name, is_end);
        if (nests || has_match(name, "^(p|br|hr|title|li|t[dhr]|caption)$")) {
            plain_ += (is_end ? "</" : "<") + name + ">";
        } else if (is_end) {
            plain_ += empty_comment;
        } else if (has_match(name, "^(script|style|noscript|svg|textarea|template)$")) {
            if (name != "svg" || !tag.ends_with("/>")) skip_content(name);
        } else {
            if (name == "code" && plain_.ends_with("<pre>")) name_language(tag);
            plain_ += name == "sup" ? "^" : empty_comment;
        }
    }

    /// The parser may ignore an end tag that is out of turn, so only one in turn counts.
    void count_depth(const std::string& name, bool is_end) {
        if (!is_end) open_.push_back(name);
        if (is_end && !open_.empty() && open_.back() == name) open_.pop_back();
        if (open_.size() > max_page_depth) throw_too_deep();
    }

    void skip_content(const std::string& name) {
        const auto end = find_match(rest_, "(?i)</" + name);
        take(end ? end->begin : rest_.size());
    }

    void name_language(std::string_view code_tag) {
        if (const auto language = find_match(code_tag, R"(language-([\w#+-]+))"))
            plain_.insert(plain_.size() - 1, " lang=\"" + (*language)[1] + "\"");
    }
};

}  // namespace

void throw_too_deep() {
    throw InputError("its elements nest more than " + std::to_string(max_page_depth) + " deep");
}

std::string plain_html(std::string_view html) {
    return HtmlSimplifier(html).simplify();
}

}  // namespace grader::importer
