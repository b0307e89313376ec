#pragma once

#include <memory>
#include <optional>

namespace grader {

/// Like std::optional, but takes only a pointer's room while it is empty. It is for what few of
/// very many records have.
template <class Held>
class Boxed {
public:
    Boxed() = default;
    Boxed(Held held) : held_(std::make_unique<Held>(std::move(held))) {}
    Boxed(std::optional<Held> held) : Boxed(held ? Boxed(std::move(*held)) : Boxed()) {}
    Boxed(const Boxed& other) : Boxed(other ? Boxed(*other) : Boxed()) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(Boxed other) noexcept {
        held_ = std::move(other.held_);
        return *this;
    }
    ~Boxed() = default;

    explicit operator bool() const { return held_ != nullptr; }
    const Held& operator*() const { return *held_; }
    Held& operator*() { return *held_; }
    const Held* operator->() const { return held_.get(); }
    Held* operator->() { return held_.get(); }
    Held value_or(const Held& other) const { return held_ ? *held_ : other; }

    void emplace() { held_ = std::make_unique<Held>(); }
    void reset() { held_.reset(); }

private:
    std::unique_ptr<Held> held_;
};

}  // namespace grader
