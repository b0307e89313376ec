#pragma once

#include <cstring>

#include "runtimes/native/inside/finish.hpp"
#include "value/wire_format.hpp"

namespace grader {

/// Takes a request's values in order. Asking for the wrong kind ends the case.
class Reader {
public:
    explicit Reader(std::string_view bytes = {}) : unread_(bytes) {}

    int64_t integer() {
        if (packed_ints_ == 0) return tagged<int64_t>(wire::integer);
        --packed_ints_;
        return bare<int32_t>();
    }

    double real() {
        const bool is_whole = packed_ints_ > 0 || unread_.starts_with(wire::integer);
        return is_whole ? static_cast<double>(integer()) : tagged<double>(wire::real);
    }

    bool boolean() { return tagged<uint8_t>(wire::boolean) != 0; }

    std::string_view text() { return bytes(tagged<uint32_t>(wire::string)); }

    uint32_t length() {
        if (!unread_.starts_with(wire::int32s)) return tagged<uint32_t>(wire::array);
        packed_ints_ = tagged<uint32_t>(wire::int32s);
        return static_cast<uint32_t>(packed_ints_);
    }

    void ints(int* items, size_t count) {
        if (count > 0 && count <= packed_ints_) {
            std::memcpy(items, bytes(count * sizeof *items).data(), count * sizeof *items);
            packed_ints_ -= count;
            return;
        }
        for (size_t index = 0; index < count; ++index) items[index] = static_cast<int>(integer());
    }

    /// Takes the next value only if it is null.
    bool skip_null() {
        const bool is_null = packed_ints_ == 0 && unread_.starts_with(wire::null);
        if (is_null) unread_.remove_prefix(1);
        return is_null;
    }

    void skip_value() {
        if (skip_null()) return;
        const char tag = packed_ints_ > 0 || unread_.empty() ? wire::integer : Tag(unread_[0]);
        if (tag == wire::array || tag == wire::int32s) {
            for (uint32_t left = length(); left > 0; --left) skip_value();
        } else if (tag == wire::string) {
            text();
        } else if (tag == wire::boolean) {
            boolean();
        } else {
            real();
        }
    }

private:
    using Tag = wire::Tag;

    std::string_view unread_;
    /// How many of the next values are bare 32-bit integers.
    size_t packed_ints_ = 0;

    static void require(bool is_there) {
        if (!is_there)
            finish_with(ReplyKind::error,
                        "the plugin read an argument that its signature does not have");
    }

    std::string_view bytes(size_t size) {
        require(size <= unread_.size());
        const std::string_view taken = unread_.substr(0, size);
        unread_.remove_prefix(size);
        return taken;
    }

    template <class Number>
    Number bare() {
        Number number{};
        require(wire::take(unread_, number));
        return number;
    }

    template <class Number>
    Number tagged(Tag expected) {
        require(packed_ints_ == 0 && bare<char>() == expected);
        return bare<Number>();
    }
};

}  // namespace grader
