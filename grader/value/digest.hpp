#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "os/byte_source.hpp"

namespace grader {

/// The first 128 bits of SHA-256, in hex. Cryptographic, because students choose the bytes.
std::string digest_of(std::string_view bytes);
std::string digest_of(const ByteSource& bytes);

/// A digest of labelled fields, in which no field can pass for a part of another.
std::string digest_of_fields(
    std::initializer_list<std::pair<std::string_view, std::string_view>> fields);

}  // namespace grader
