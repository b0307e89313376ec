#pragma once

#include <grader/plugin_abi.h>

#include <span>
#include <string_view>

namespace grader {

/// Learns from the environment what requests for the function or class `name` hold.
void prepare_host(const char* name);

/// Calls the plugin on the encoded `arguments`, replies with its answer, and ends the process.
[[noreturn]] void call_plugin(const grader_plugin_info& plugin, std::string_view arguments);

/// "call 2 (add)" while a class is being called, and otherwise empty. It allocates nothing.
std::string_view describe_current_call(std::span<char> buffer);

}  // namespace grader
