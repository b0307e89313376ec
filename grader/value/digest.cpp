#include "value/digest.hpp"

#include <openssl/evp.h>
#include <spdlog/fmt/fmt.h>

#include <array>
#include <memory>

#include "os/error.hpp"

namespace grader {

std::string digest_of(std::string_view bytes) {
    return digest_of(ByteSource(bytes));
}

std::string digest_of(const ByteSource& bytes) {
    constexpr size_t kept_bytes = 16;
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(),
                                                                        &EVP_MD_CTX_free);
    bool works = state && EVP_DigestInit_ex(state.get(), EVP_sha256(), nullptr) == 1;
    std::string buffer;
    for (uint64_t offset = 0; works && offset < bytes.size(); offset += ByteSource::piece_bytes) {
        const std::string_view piece = bytes.read(offset, ByteSource::piece_bytes, buffer);
        works = EVP_DigestUpdate(state.get(), piece.data(), piece.size()) == 1;
    }
    std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
    if (!works || EVP_DigestFinal_ex(state.get(), hash.data(), nullptr) != 1)
        throw JudgeError("OpenSSL cannot compute SHA-256");
    std::string hex;
    for (size_t index = 0; index < kept_bytes; ++index) hex += fmt::format("{:02x}", hash[index]);
    return hex;
}

std::string digest_of_fields(
    std::initializer_list<std::pair<std::string_view, std::string_view>> fields) {
    std::string joined;
    for (const auto& [label, bytes] : fields) {
        joined.append(fmt::format("{} {} ", label, bytes.size())).append(bytes);
    }
    return digest_of(joined);
}

}  // namespace grader
