#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "text/display.hpp"
#include "value/graph.hpp"
#include "value/notation.hpp"

namespace grader {

/// Writes one list, tree or graph.
class GraphWriter::Walk {
public:
    Walk(GraphWriter& writer, const Type& type, bool demands_copy)
        : writer_(writer),
          type_index_(index_of_class(writer.types_, type)),
          type_(writer.types_.at(type_index_)),
          roles_(type_),
          demands_copy_(demands_copy) {
        start_over();
    }

    Value write(const Value& link, std::optional<Notation> stated) {
        const Notation notation = stated.value_or(type_.notation);
        const std::optional<size_t> first = follow(link);
        if (notation == Notation::value)
            return first ? data_of(writer_.given_[origin_of(*first)], type_) : Value{Null()};
        if (notation == Notation::index)
            return {first ? static_cast<int64_t>(origin_of(*first)) : -1};
        packer_.add_bracket(PackedToken::array);
        if (first && notation == Notation::list) write_list(*first);
        if (first && (notation == Notation::tree || notation == Notation::children))
            write_tree(*first);
        if (first && notation == Notation::levels) write_levels(*first);
        if (first && notation == Notation::adjacency) write_adjacency(*first);
        packer_.add_bracket(PackedToken::end);
        return {PackedArray(packer_.take())};
    }

private:
    /// Many answers may lead to the same nodes, so that a small reply stands for a huge answer.
    static constexpr size_t max_steps = 10'000'000;
    static constexpr size_t shown_bytes = 60;

    GraphWriter& writer_;
    size_t type_index_;
    const NodeType& type_;
    FieldRoles roles_;
    bool demands_copy_;
    Packer packer_;
    /// The nodes in the order met.
    std::vector<size_t> met_;
    bool has_looked_for_cycle_ = false;
    /// Written only if a node follows.
    size_t pending_nulls_ = 0;

    const GraphNode& node(size_t index) const { return writer_.graph_[index]; }
    std::string name_of(size_t index) const {
        return "the node " + to_string(data_of(node(index), type_), shown_bytes);
    }

    void start_over() {
        ++writer_.walks_;
        met_.clear();
    }

    std::optional<size_t> place_of(size_t index) const {
        const Visit& visit = writer_.visits_[index];
        return visit.walk == writer_.walks_ ? std::optional(visit.place) : std::nullopt;
    }

    void meet(size_t index) {
        writer_.visits_[index] = {writer_.walks_, met_.size()};
        met_.push_back(index);
    }

    /// `field` is that of the node that holds the link, if one does.
    std::optional<size_t> follow(const Value& link, std::optional<size_t> field = {}) {
        if (++writer_.steps_ > max_steps)
            throw Misfit(
                fmt::format("has more than the limit of {} links, when written out", max_steps));
        if (link.is_null()) return std::nullopt;
        const auto* number = link.get_if<int64_t>();
        const size_t index = number != nullptr ? static_cast<size_t>(*number) : SIZE_MAX;
        if (index >= writer_.graph_.size() || node(index).type != type_index_)
            throw_misfit(link, field, "a " + type_.shape.name);
        if (demands_copy_ && node(index).origin)
            throw Misfit("must be a copy, but holds " + name_of(index) + " that it was given");
        return index;
    }

    [[noreturn]] void throw_misfit(const Value& value, std::optional<size_t> field,
                                   const std::string& wanted) const {
        throw Misfit(
            fmt::format("{}is {}, not {}",
                        field ? "has a node whose " + type_.shape.fields[*field].name + " " : "",
                        to_string(value, shown_bytes), wanted));
    }

    std::optional<size_t> follow_field(size_t index, size_t field) {
        return follow(node(index).fields[field], field);
    }

    /// Those of its array of links, without any null, or else its children with their gaps.
    std::vector<std::optional<size_t>> links_of(size_t index) {
        std::vector<std::optional<size_t>> links;
        if (roles_.link_arrays.empty()) {
            for (const size_t field : roles_.children) links.push_back(follow_field(index, field));
            return links;
        }
        const size_t field = roles_.link_arrays[0];
        const Value& array = node(index).fields[field];
        if (array.is_null()) return links;
        if (!array.is_array()) throw_misfit(array, field, "an array");
        for (const Value& link : Items(array)) {
            if (link.is_null())
                throw Misfit("has a node with null among its " + type_.shape.fields[field].name);
            links.push_back(follow(link, field));
        }
        return links;
    }

    size_t origin_of(size_t index) const {
        const std::optional<size_t> origin = node(index).origin;
        if (origin && *origin < writer_.given_.size() &&
            writer_.given_[*origin].type == type_index_)
            return *origin;
        throw Misfit("is a new node, and not one of those that it was given");
    }

    void write_data(size_t index) {
        for (; pending_nulls_ > 0; --pending_nulls_) packer_.add_null();
        packer_.add(data_of(node(index), type_));
    }

    /// Meets the nodes along `field`, up to its end.
    void meet_chain(size_t first, size_t field) {
        for (std::optional<size_t> next = first; next; next = follow_field(*next, field)) {
            if (const auto place = place_of(*next)) {
                throw Misfit(fmt::format("has a cycle: after {}, {} leads back to {}, at index {}",
                                         count_of(met_.size(), "node"),
                                         type_.shape.fields[field].name, name_of(*next), *place));
            }
            meet(*next);
        }
    }

    void write_list(size_t first) {
        meet_chain(first, roles_.links[0]);
        for (const size_t index : met_) {
            if (type_.shape.fields.size() == 2) {
                write_data(index);
            } else {
                write_row(index);
            }
        }
    }

    void write_row(size_t index) {
        const Value data = data_of(node(index), type_);
        size_t scalar = 0;
        packer_.add_bracket(PackedToken::array);
        for (size_t field = 0; field < type_.shape.fields.size(); ++field) {
            if (!type_.shape.fields[field].type.holds_nodes()) {
                packer_.add(data.is_array() ? data.get<Array>()[scalar++] : data);
            } else if (field != roles_.links[0]) {
                packer_.add(place_in_list(index, field));
            }
        }
        packer_.add_bracket(PackedToken::end);
    }

    Value place_in_list(size_t index, size_t field) {
        const std::optional<size_t> target = follow_field(index, field);
        if (!target) return {Null()};
        if (const auto place = place_of(*target)) return {static_cast<int64_t>(*place)};
        throw Misfit(fmt::format("has {}, whose {} is not in the list", name_of(index),
                                 type_.shape.fields[field].name));
    }

    /// A subtree may stand in several places, as where a solution remembers those that it has
    /// built.
    void meet_child(size_t child) {
        if (place_of(child) && !std::exchange(has_looked_for_cycle_, true))
            require_no_cycle(met_[0]);
        meet(child);
    }

    void require_no_cycle(size_t root) {
        std::unordered_map<size_t, bool> is_on_path{{root, true}};
        std::vector path{std::pair(root, links_of(root))};
        while (!path.empty()) {
            auto& [parent, children] = path.back();
            if (children.empty()) {
                is_on_path[parent] = false;
                path.pop_back();
                continue;
            }
            const std::optional<size_t> child = children.back();
            children.pop_back();
            if (!child) continue;
            const auto [known, is_new] = is_on_path.emplace(*child, true);
            if (!is_new && known->second)
                throw Misfit(fmt::format("has a cycle: {} leads back to {}", name_of(parent),
                                         name_of(*child)));
            if (is_new) path.emplace_back(*child, links_of(*child));
        }
    }

    void write_tree(size_t root) {
        meet(root);
        write_data(root);
        for (size_t place = 0; place < met_.size(); ++place) {
            if (!roles_.link_arrays.empty()) ++pending_nulls_;
            for (const std::optional<size_t> child : links_of(met_[place])) {
                if (!child) {
                    ++pending_nulls_;
                    continue;
                }
                meet_child(*child);
                write_data(*child);
            }
        }
    }

    void write_levels(size_t root) {
        std::vector<size_t> leftmost;
        meet(root);
        for (size_t place = 0, next_level = 0; place < met_.size(); ++place) {
            if (place == next_level) {
                leftmost.push_back(met_[place]);
                next_level = met_.size();
            }
            for (const std::optional<size_t> child : links_of(met_[place])) {
                if (child) meet_child(*child);
            }
        }
        for (const size_t first : leftmost) {
            start_over();
            meet_chain(first, roles_.links.back());
            for (const size_t index : met_) write_data(index);
            packer_.add_text(PackedToken::string, "#");
        }
    }

    /// Neighbours are sorted, because their order is no part of a graph.
    void write_adjacency(size_t first) {
        const auto number_of = [&](size_t index) {
            return data_of(node(index), type_).get<int64_t>();
        };
        std::vector<std::pair<int64_t, std::vector<int64_t>>> rows;
        meet(first);
        for (size_t place = 0; place < met_.size(); ++place) {
            rows.push_back({number_of(met_[place]), {}});
            for (const std::optional<size_t> link : links_of(met_[place])) {
                const size_t neighbour = link.value_or(first);
                if (!place_of(neighbour)) meet(neighbour);
                rows.back().second.push_back(number_of(neighbour));
            }
        }
        if (rows[0].first != 1) throw Misfit("is " + name_of(first) + ", not the node 1");
        std::ranges::sort(rows);
        int64_t wanted = 1;
        for (auto& [number, neighbours] : rows) {
            if (number > wanted) throw Misfit(fmt::format("has no way to the node {}", wanted));
            if (number < wanted++) throw Misfit(fmt::format("has one node {} too many", number));
            std::ranges::sort(neighbours);
            packer_.add_bracket(PackedToken::array);
            for (const int64_t neighbour : neighbours) packer_.add_integer(neighbour);
            packer_.add_bracket(PackedToken::end);
        }
    }
};

Value GraphWriter::write(const Value& links, const Type& type, std::optional<Notation> notation,
                         bool demands_copy) {
    if (!type.is_array()) return Walk(*this, type, demands_copy).write(links, notation);
    return map_items(links, type, [&](const Value& item) {
        return write(item, type.element(), notation, demands_copy);
    });
}

}  // namespace grader
