#include "value/packed.hpp"

#include <cmath>
#include <map>
#include <mutex>

#include "value/placeholder.hpp"
#include "value/value.hpp"
#include "value/wire_format.hpp"

namespace grader {
namespace {

// A token starts with a tag: its kind, or one of these. Whole numbers and sizes follow it in
// groups of seven bits, with the sign lowest.
constexpr uint8_t whole_real_tag = PackedToken::end + 1;
/// From here on, the tag alone is a small integer.
constexpr uint8_t zero_tag = whole_real_tag + 1;

int64_t take_packed_number(std::string_view& bytes) {
    uint64_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        bits |= uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return static_cast<int64_t>((bits & 1U) != 0 ? ~(bits >> 1U) : bits >> 1U);
    }
}

Value scalar_of(const PackedToken& token) {
    if (token.kind == PackedToken::integer) return {token.whole};
    if (token.kind == PackedToken::real) return {token.number};
    if (token.kind == PackedToken::boolean) return {token.whole != 0};
    if (token.kind == PackedToken::string) return {std::string(token.text)};
    if (token.kind == PackedToken::null) return {Null()};
    return {Foreign{token.kind == PackedToken::object ? "an object" : std::string(token.text)}};
}

Value object_of(std::string_view bytes) {
    const PackedToken object = take_packed_token(bytes);
    const PackedToken key = take_packed_token(bytes);
    if (bytes.empty()) return scalar_of(object);
    const PackedToken member = take_packed_token(bytes);
    return bytes.size() == 1 ? object_with(key.text, scalar_of(member)) : scalar_of(object);
}

Array unpack_deeply(const Value& array) {
    const Items items(array);
    Array unpacked;
    unpacked.reserve(items.size());
    for (const Value& item : items)
        unpacked.push_back(item.is_array() ? Value{unpack_deeply(item)} : item);
    return unpacked;
}

}  // namespace

PackedToken take_packed_token(std::string_view& bytes) {
    const auto tag = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    if (tag >= zero_tag) return {PackedToken::integer, tag - zero_tag};
    if (tag == whole_real_tag)
        return {PackedToken::real, 0, static_cast<double>(take_packed_number(bytes))};
    PackedToken token{static_cast<PackedToken::Kind>(tag)};
    if (tag == PackedToken::real) {
        wire::take(bytes, token.number);
    } else if (tag == PackedToken::integer || tag == PackedToken::boolean) {
        token.whole = take_packed_number(bytes);
    } else if (tag == PackedToken::string || tag == PackedToken::foreign) {
        const auto size = static_cast<size_t>(take_packed_number(bytes));
        token.text = bytes.substr(0, size);
        bytes.remove_prefix(size);
    }
    return token;
}

std::string_view take_packed_item(std::string_view& bytes) {
    const std::string_view start = bytes;
    size_t depth = 0;
    while (depth > 0 || bytes.size() == start.size()) {
        const PackedToken::Kind kind = take_packed_token(bytes).kind;
        if (kind == PackedToken::array || kind == PackedToken::object) ++depth;
        if (kind == PackedToken::end) --depth;
    }
    return start.substr(0, start.size() - bytes.size());
}

struct PackedArray::Storage {
    std::string bytes;
    /// By where an array starts. Seldom needed, so it takes no room until then.
    std::unique_ptr<std::map<const char*, Array>> unpacked;
};

PackedArray::PackedArray(std::string bytes) : storage_(std::make_shared<Storage>()) {
    storage_->bytes = std::move(bytes);
    // A suite may hold very many small arrays. A large one's spare room is never touched.
    if (constexpr size_t page_bytes = 4096; storage_->bytes.size() < page_bytes)
        storage_->bytes.shrink_to_fit();
    bytes_ = storage_->bytes;
}

Value PackedArray::take_value(std::string_view& rest) const {
    std::string_view after = rest;
    const PackedToken token = take_packed_token(after);
    if (token.kind == PackedToken::array) {
        PackedArray inner = *this;
        inner.bytes_ = take_packed_item(rest);
        return {std::move(inner)};
    }
    if (token.kind == PackedToken::object) return object_of(take_packed_item(rest));
    rest = after;
    return scalar_of(token);
}

const Array& PackedArray::unpacked() const {
    static std::mutex mutex;
    std::unique_lock lock(mutex);
    auto& known = storage_->unpacked;
    if (!known) known = std::make_unique<std::map<const char*, Array>>();
    if (const auto found = known->find(bytes_.data()); found != known->end()) return found->second;
    lock.unlock();
    Array items = unpack_deeply({*this});
    lock.lock();
    return known->try_emplace(bytes_.data(), std::move(items)).first->second;
}

Value packed_value(std::string bytes) {
    std::string_view rest = bytes;
    const PackedToken first = take_packed_token(rest);
    if (first.kind != PackedToken::array) return scalar_of(first);
    return {PackedArray(std::move(bytes))};
}

void Packer::add_number(uint8_t tag, int64_t whole) {
    bytes_ += static_cast<char>(tag);
    uint64_t bits = static_cast<uint64_t>(whole) << 1U;
    if (whole < 0) bits = ~bits;
    for (; bits >= 0x80; bits >>= 7U) bytes_ += static_cast<char>(bits | 0x80U);
    bytes_ += static_cast<char>(bits);
}

void Packer::add_integer(int64_t whole) {
    if (whole < 0 || whole > UINT8_MAX - zero_tag) return add_number(PackedToken::integer, whole);
    bytes_ += static_cast<char>(zero_tag + whole);
}

void Packer::add_real(double number) {
    const bool is_negative_zero = number == 0 && std::signbit(number);
    if (std::abs(number) < 0x1p53 && std::trunc(number) == number && !is_negative_zero)
        return add_number(whole_real_tag, static_cast<int64_t>(number));
    bytes_ += static_cast<char>(PackedToken::real);
    wire::put(bytes_, number);
}

void Packer::add_boolean(bool truth) {
    add_number(PackedToken::boolean, truth ? 1 : 0);
}

void Packer::add_null() {
    bytes_ += static_cast<char>(PackedToken::null);
}

void Packer::add_text(PackedToken::Kind kind, std::string_view text) {
    add_number(kind, static_cast<int64_t>(text.size()));
    bytes_ += text;
}

void Packer::add_bracket(PackedToken::Kind kind) {
    bytes_ += static_cast<char>(kind);
}

void Packer::add(const Value& value) {
    if (const auto* packed = value.get_if<PackedArray>()) {
        bytes_ += packed->bytes();
    } else if (const auto* items = value.get_if<Array>()) {
        add_bracket(PackedToken::array);
        for (const Value& item : *items) add(item);
        add_bracket(PackedToken::end);
    } else if (const auto* text = value.get_if<std::string>()) {
        add_text(PackedToken::string, *text);
    } else if (const auto* whole = value.get_if<int64_t>()) {
        add_integer(*whole);
    } else if (const auto* number = value.get_if<double>()) {
        add_real(*number);
    } else if (const auto* truth = value.get_if<bool>()) {
        add_boolean(*truth);
    } else if (value.is_null()) {
        add_null();
    } else {
        add_text(PackedToken::foreign, value.get<Foreign>().description);
    }
}

}  // namespace grader
