#include "cli/interrupt.hpp"

#include <atomic>

namespace grader {
namespace {

constexpr std::array<int, 3> interrupting_signals{SIGINT, SIGTERM, SIGHUP};
std::atomic<int> noted_signal;
/// Its tokens are only polled. With no callback to run, a request is safe in a signal handler.
std::stop_source interrupt_source;

void note_signal(int signal) {
    noted_signal = signal;
    interrupt_source.request_stop();
}

}  // namespace

InterruptScope::InterruptScope() : stop_(interrupt_source.get_token()) {
    struct sigaction action {};
    action.sa_handler = note_signal;
    action.sa_flags = SA_RESTART;
    for (size_t index = 0; index < interrupting_signals.size(); ++index) {
        const int signal = interrupting_signals[index];
        ::sigaction(signal, nullptr, &previous_[index]);
        const bool under_nohup = signal == SIGHUP && previous_[index].sa_handler == SIG_IGN;
        if (!under_nohup) ::sigaction(signal, &action, nullptr);
    }
}

InterruptScope::~InterruptScope() {
    for (size_t index = 0; index < interrupting_signals.size(); ++index) {
        ::sigaction(interrupting_signals[index], &previous_[index], nullptr);
    }
}

int interrupting_signal() {
    return noted_signal;
}

void throw_if_interrupted() {
    if (interrupt_source.stop_requested()) throw Stopped();
}

}  // namespace grader
