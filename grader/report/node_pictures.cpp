#include "report/node_pictures.hpp"

#include <spdlog/fmt/fmt.h>
#include <nlohmann/json.hpp>

#include "os/error.hpp"
#include "problems/tree.hpp"
#include "text/display.hpp"
#include "text/strings.hpp"
#include "value/json_reader.hpp"
#include "value/notation.hpp"

namespace grader {
namespace {

constexpr size_t picture_columns = 90;
constexpr size_t most_drawn_nodes = 40;
constexpr size_t most_drawn_levels = 12;

std::string node_label(const Value& item) {
    constexpr size_t label_bytes = 24;
    return printable(to_string(item, label_bytes));
}

/// `is_partial` says that there are more nodes than could be counted.
std::string omission_text(size_t omitted, bool is_partial) {
    return is_partial ? "and many more nodes" : "and " + count_of(omitted, "more node");
}

Picture list_picture(const Value& list, bool is_partial, int64_t loops_to) {
    const size_t size = Items(list).size();
    std::string line;
    size_t shown = 0;
    for (const Value& item : Items(list)) {
        if (display_width(line) > picture_columns - 30) break;
        line += (shown++ == 0 ? "" : " → ") + node_label(item);
    }
    if (shown == 0) return {};
    if (shown < size || is_partial) line += " → … " + omission_text(size - shown, is_partial);
    if (loops_to >= 0) line += fmt::format(" → back to index {}", loops_to);
    return {line};
}

/// Draws the first `shown` nodes, each in columns of its own, and a level a line.
class BinaryTreeDrawing {
public:
    BinaryTreeDrawing(const LevelTree& tree, size_t shown) : tree_(tree), spans_(shown) {
        place(0, 0);
    }

    bool fits() const { return width_ <= picture_columns && levels_ <= most_drawn_levels; }

    Picture lines() const {
        Picture lines(levels_);
        for (size_t node = 0; node < spans_.size(); ++node) {
            const Span& own = spans_[node];
            const size_t left = tree_.nodes[node].children[0];
            const size_t right = tree_.nodes[node].children[1];
            std::string& line = lines[own.level];
            line = pad_right(line, is_shown(left) ? spans_[left].middle() : own.start);
            if (is_shown(left)) line += "┌" + rule(own.start - spans_[left].middle() - 1);
            line += own.label;
            if (is_shown(right)) line += rule(spans_[right].middle() - own.end) + "┐";
        }
        return lines;
    }

private:
    struct Span {
        std::string label;
        size_t level = 0;
        size_t start = 0;
        size_t end = 0;

        size_t middle() const { return (start + end - 1) / 2; }
    };

    const LevelTree& tree_;
    std::vector<Span> spans_;
    size_t width_ = 0;
    size_t levels_ = 0;

    bool is_shown(size_t node) const { return node < spans_.size(); }

    static std::string rule(size_t length) {
        return replace_all(std::string(length, '-'), "-", "─");
    }

    void place(size_t node, size_t level) {
        if (!is_shown(node)) return;
        const std::vector<size_t>& children = tree_.nodes[node].children;
        const auto mark = [&](size_t child) {
            return child != LevelTree::gap && !is_shown(child) ? "…" : "";
        };
        place(children[0], level + 1);
        const std::string label =
            mark(children[0]) + node_label(tree_.nodes[node].item) + mark(children[1]);
        spans_[node] = {label, level, width_, width_ + display_width(label)};
        width_ = spans_[node].end + 1;
        levels_ = std::max(levels_, level + 1);
        place(children[1], level + 1);
    }
};

/// A node a line, for any number of children. Gives how many nodes it drew.
size_t add_outline(Picture& lines, const LevelTree& tree, size_t node, const std::string& start,
                   const std::string& indent, size_t level) {
    if (lines.size() >= most_drawn_nodes || level >= most_drawn_levels) return 0;
    lines.push_back(start + (node == LevelTree::gap ? "null" : node_label(tree.nodes[node].item)));
    if (node == LevelTree::gap) return 0;
    std::vector<size_t> children = tree.nodes[node].children;
    while (!children.empty() && children.back() == LevelTree::gap) children.pop_back();
    size_t drawn = 1;
    for (size_t index = 0; index < children.size(); ++index) {
        const bool is_last = index + 1 == children.size();
        drawn += add_outline(lines, tree, children[index], indent + (is_last ? "└─ " : "├─ "),
                             indent + (is_last ? "   " : "│  "), level + 1);
    }
    return drawn;
}

Picture tree_picture(const LevelTree& tree, bool is_partial) {
    if (tree.nodes.empty()) return {};
    Picture lines;
    size_t shown = std::min(tree.nodes.size(), most_drawn_nodes);
    if (tree.arity == 2) {
        while (shown > 1 && !BinaryTreeDrawing(tree, shown).fits()) --shown;
        lines = BinaryTreeDrawing(tree, shown).lines();
    } else {
        shown = add_outline(lines, tree, 0, "", "", 0);
    }
    if (shown < tree.nodes.size() || is_partial)
        lines.push_back(omission_text(tree.nodes.size() - shown, is_partial));
    return lines;
}

struct PictureStyle {
    const NodeType& node;
    Notation notation;
    bool is_partial = false;
    int64_t loops_to = -1;
};

Picture nodes_picture(const Value& value, size_t depth, const PictureStyle& style) {
    constexpr size_t most_drawn_items = 6;
    if (!value.is_array()) return {};
    if (depth == 0) {
        if (style.notation == Notation::list)
            return list_picture(value, style.is_partial, style.loops_to);
        if (style.notation != Notation::tree && style.notation != Notation::children) return {};
        return tree_picture(LevelTree::read(value, style.notation == Notation::tree
                                                       ? FieldRoles(style.node).children.size()
                                                       : LevelTree::any_arity),
                            style.is_partial);
    }
    Picture lines;
    size_t index = 0;
    for (const Value& item : Items(value)) {
        if (index == most_drawn_items || lines.size() >= most_drawn_nodes) {
            if (!lines.empty()) lines.emplace_back("…");
            break;
        }
        std::string label = fmt::format("[{}] ", index++);
        for (const std::string& line :
             nodes_picture(item, depth - 1, {style.node, style.notation})) {
            lines.push_back(label + line);
            label.assign(label.size(), ' ');
        }
    }
    return lines;
}

Picture kept_picture(const KeptValue& kept, const Type& type, const NodeTypes& nodes,
                     std::optional<Notation> notation, int64_t loops_to) {
    if (!type.holds_nodes()) return {};
    const NodeType& node = nodes.at(index_of_class(nodes, type));
    return nodes_picture(kept.is_cut ? Value{surviving_items(kept)} : kept.value, type.depth(),
                         {node, notation.value_or(node.notation), kept.is_cut, loops_to});
}

}  // namespace

std::string picture_text(const Picture& picture, std::string_view margin) {
    std::string text;
    for (const std::string& line : picture) text += fmt::format("{}{}\n", margin, line);
    return text;
}

Array surviving_items(const KeptValue& kept) {
    if (!kept.is_cut) return kept.value.is_array() ? kept.value.get<Array>() : Array();
    const auto& text = kept.value.get<std::string>();
    size_t last_comma = 0;
    int depth = 0;
    bool is_quoted = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\')
            ++at;
        else if (text[at] == '"')
            is_quoted = !is_quoted;
        else if (is_quoted)
            continue;
        else if (text[at] == '[')
            ++depth;
        else if (text[at] == ']')
            --depth;
        else if (text[at] == ',' && depth == 1)
            last_comma = at;
    }
    try {
        const Value start = value_from_json(read_json(text.substr(0, last_comma) + "]", "").root);
        return start.is_array() ? start.get<Array>() : Array();
    } catch (const InputError&) {
        // No item is whole, or one is no JSON, such as NaN.
        return {};
    }
}

Picture argument_picture(const FunctionTask& function, const KeptInput& input, size_t index) {
    if (function.rules.of(index).inside) return {};
    int64_t loops_to = -1;
    for (size_t other = 0; other < input.size(); ++other) {
        const auto* position = input[other].value.get_if<int64_t>();
        if (function.rules.of(other).tail_of == index && position != nullptr) loops_to = *position;
    }
    return kept_picture(input[index], function.signature.parameters[index].type, function.nodes,
                        std::nullopt, loops_to);
}

Picture answer_picture(const FunctionTask& function, const KeptValue& answer) {
    return kept_picture(answer, function.rules.answer_type(function.signature), function.nodes,
                        function.rules.notation, -1);
}

}  // namespace grader
