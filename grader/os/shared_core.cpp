#include "os/shared_core.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "os/file.hpp"

namespace grader {
namespace {

std::mutex core_users_mutex;
std::array<int, CPU_SETSIZE> core_users;

void keep_on(const cpu_set_t& cores, pid_t process) {
    for (const auto& thread : try_list_folder("/proc/" + std::to_string(process) + "/task"))
        ::sched_setaffinity(std::stoi(thread.path().filename()), sizeof cores, &cores);
}

}  // namespace

SharedCore::SharedCore()
    : core_(static_cast<size_t>(std::clamp(::sched_getcpu(), 0, CPU_SETSIZE - 1))) {
    ::sched_getaffinity(0, sizeof allowed_, &allowed_);
    const std::lock_guard lock(core_users_mutex);
    for (size_t core = 0; core < core_users.size(); ++core) {
        if (CPU_ISSET(core, &allowed_) && core_users[core] < core_users[core_]) core_ = core;
    }
    ++core_users[core_];
    if (CPU_ISSET(core_, &allowed_)) CPU_SET(core_, &chosen_);
    ::sched_setaffinity(0, sizeof chosen_, &chosen_);
}

SharedCore::~SharedCore() {
    ::sched_setaffinity(0, sizeof allowed_, &allowed_);
    const std::lock_guard lock(core_users_mutex);
    --core_users[core_];
}

void SharedCore::add(pid_t process) const {
    keep_on(chosen_, process);
}

void SharedCore::release(pid_t process) const {
    keep_on(allowed_, process);
}

}  // namespace grader
