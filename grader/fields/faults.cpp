#include "fields/faults.hpp"

#include "os/error.hpp"
#include "text/display.hpp"

namespace grader {

void Faults::add(const std::string& fault) {
    constexpr size_t max_listed = 1000;
    constexpr size_t max_fault_bytes = 2000;
    if (++count_ <= max_listed) listed_.push_back(shortened(fault, max_fault_bytes));
}

bool Faults::attempt(const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        add(error.what());
        return false;
    }
    return true;
}

void Faults::throw_if_any() const {
    if (count_ == 0) return;
    if (count_ == 1) throw InputError(printable(listed_[0]));
    std::string text = subject_ + " has " + count_of(count_, "fault") + ":";
    for (const std::string& fault : listed_) text += "\n  " + printable(fault);
    if (count_ > listed_.size())
        text += "\n  and " + std::to_string(count_ - listed_.size()) + " more";
    throw InputError(text);
}

}  // namespace grader
