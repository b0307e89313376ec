#include "import/page.hpp"

#include <gumbo.h>

#include <memory>
#include <span>

#include "import/markdown.hpp"
#include "import/pattern.hpp"
#include "import/plain_html.hpp"
#include "os/error.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader::importer {
namespace {

constexpr size_t max_page_bytes = 8 * mebibyte;

class PageReader {
public:
    Page read(const GumboNode& root) {
        visit(root, 0);
        return std::move(page_);
    }

private:
    void visit(const GumboNode& node, size_t depth) {
        if (depth > max_page_depth) throw_too_deep();
        if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) {
            page_.text += replace_matches(replace_all(node.v.text.text, "\u00A0", " "),
                                          R"([\x{200B}\x{FEFF}])", "");
            if (page_.text.size() > mebibyte) throw InputError("it has more than 1 MiB of text");
        } else if (node.type == GUMBO_NODE_ELEMENT) {
            visit_element(node.v.element, depth);
        }
    }

    void visit_element(const GumboElement& element, size_t depth) {
        const std::string tag = gumbo_normalized_tagname(element.tag);
        const bool is_block =
            has_match(tag, "^(p|div|pre|br|hr|h[1-6]|title|li|[uo]l|table|tr|blockquote|section)$");
        if (is_block) start_line();
        const size_t start = page_.text.size();
        if (tag == "table") {
            open_tables_.push_back(page_.tables.size());
            page_.tables.push_back({start, {}});
        }
        if (tag == "tr" && !open_tables_.empty()) rows().emplace_back();
        for (const void* child : std::span(element.children.data, element.children.length)) {
            visit(*static_cast<const GumboNode*>(child), depth + 1);
        }
        const std::string_view content = std::string_view(page_.text).substr(start);
        if (tag == "table") open_tables_.pop_back();
        const GumboAttribute* fence = gumbo_get_attribute(&element.attributes, "lang");
        if (tag == "pre")
            page_.code.push_back(
                {start, fence != nullptr ? fence->value : "", std::string(content)});
        if (page_.title.empty() && has_match(tag, "^(title|h1|h2)$") &&
            !contains(trim(content), "\n")) {
            page_.title = trim(content);
        }
        if ((tag == "td" || tag == "th") && !open_tables_.empty() && !rows().empty()) {
            rows().back().emplace_back(trim(content));
            page_.text += '\t';
        }
        if (is_block) start_line();
    }

    void start_line() {
        if (!page_.text.ends_with('\n')) page_.text += '\n';
    }

    std::vector<std::vector<std::string>>& rows() { return page_.tables[open_tables_.back()].rows; }

    Page page_;
    std::vector<size_t> open_tables_;
};

Page parse_html(std::string_view whole) {
    const std::string html = plain_html(whole);
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
    const std::unique_ptr<GumboOutput, decltype(destroy)> output(
        gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
    return PageReader().read(*output->root);
}

std::string with_line_feeds(std::string text) {
    return replace_matches(std::move(text), R"(\r\n?)", "\n");
}

/// A replaced byte could be part of an example, so a page must be Unicode or say what it is.
std::string read_page_text(const fs::path& path) {
    const std::string bytes = read_input_file(path, max_page_bytes);
    const auto meta = find_match(to_valid_utf8(std::string_view(bytes).substr(0, 4 * kibibyte)),
                                 R"((?i)<meta[^>]*charset\s*=\s*["']?([\w-]+))");
    const bool is_stated = meta && is_known_encoding((*meta)[1]);
    DecodedText page = decode_source(bytes, is_stated ? std::optional((*meta)[1]) : std::nullopt);
    if (page.has_replacements)
        throw InputError(path.string() +
                         ": it is not UTF-8, nor in an encoding that its <meta charset> names; "
                         "save it as UTF-8");
    return with_line_feeds(std::move(page.text));
}

}  // namespace

std::string read_text_file(const fs::path& path, size_t max_bytes) {
    return with_line_feeds(decode_source(read_input_file(path, max_bytes), std::nullopt).text);
}

Page read_page(const fs::path& path) {
    const std::string text = read_page_text(path);
    // LeetHub's README.md is HTML throughout, and Markdown's rules would alter its examples.
    const bool is_html = lowercase_extension(path).starts_with(".htm") ||
                         has_match(text, R"((?i)^\s*<(!doctype|html|h2><a|h2>\d))");
    try {
        return parse_html(is_html ? text : markdown_to_html(text));
    } catch (const InputError& error) {
        throw InputError(path.string() + ": " + error.what());
    }
}

}  // namespace grader::importer
