#pragma once

#include <functional>
#include <vector>

namespace grader {

/// What `change`, a function or a member, gives for each of `items`.
template <class Range, class Change>
auto transformed(const Range& items, const Change& change) {
    std::vector<std::decay_t<decltype(std::invoke(change, *items.begin()))>> results;
    results.reserve(items.size());
    for (const auto& item : items) results.push_back(std::invoke(change, item));
    return results;
}

template <class Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

}  // namespace grader
