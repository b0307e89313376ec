#include "value/digest.hpp"

#include <openssl/evp.h>
#include <spdlog/fmt/fmt.h>
#include <array>
#include <memory>

#include "os/error.hpp"

namespace grader {

namespace {

class Sha256 {
public:
    Sha256() { require(state_ ? EVP_DigestInit_ex(state_.get(), algorithm(), nullptr) : 0); }

    void add(std::string_view bytes) {
        require(EVP_DigestUpdate(state_.get(), bytes.data(), bytes.size()));
    }

    std::string finish() {
        constexpr size_t kept_bytes = 16;
        std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
        require(EVP_DigestFinal_ex(state_.get(), hash.data(), nullptr));
        constexpr std::string_view digits = "0123456789abcdef";
        std::string hex(2 * kept_bytes, '0');
        for (size_t index = 0; index < kept_bytes; ++index) {
            hex[2 * index] = digits[hash.at(index) / 16];
            hex[2 * index + 1] = digits[hash.at(index) % 16];
        }
        return hex;
    }

private:
    std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state_{EVP_MD_CTX_new(),
                                                                   &EVP_MD_CTX_free};

    /// OpenSSL 3 would look it up for each digest, which takes longer than a short one itself.
    static const EVP_MD* algorithm() {
#if OPENSSL_VERSION_MAJOR >= 3
        static const EVP_MD* const fetched = EVP_MD_fetch(nullptr, "SHA256", nullptr);
        if (fetched != nullptr) return fetched;
#endif
        return EVP_sha256();
    }

    static void require(int status) {
        if (status != 1)
            throw JudgeError("OpenSSL cannot compute SHA-256, perhaps for lack of memory");
    }
};

}  // namespace

std::string digest_of(std::string_view bytes) {
    return digest_of(ByteSource(bytes));
}

std::string digest_of(const ByteSource& bytes) {
    Sha256 digest;
    std::string buffer;
    for (uint64_t offset = 0; offset < bytes.size(); offset += ByteSource::piece_bytes)
        digest.add(bytes.read(offset, ByteSource::piece_bytes, buffer));
    return digest.finish();
}

std::string digest_of_fields(
    std::initializer_list<std::pair<std::string_view, std::string_view>> fields) {
    Sha256 digest;
    for (const auto& [label, bytes] : fields) {
        digest.add(fmt::format("{} {} ", label, bytes.size()));
        digest.add(bytes);
    }
    return digest.finish();
}

}  // namespace grader
