#include "os/byte_source.hpp"

#include <fcntl.h>
#include <sys/sendfile.h>

#include <algorithm>

#include "os/error.hpp"

namespace grader {

ByteSource::ByteSource(int file) : size_(size_of_file(file)), file_(file) {}

ByteSource ByteSource::open(const fs::path& path) {
    Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file) throw_errno("cannot read " + path.string());
    ByteSource source(file.get());
    source.owned_ = std::move(file);
    return source;
}

std::string_view ByteSource::read(uint64_t offset, size_t count, std::string& buffer) const {
    if (offset >= size_) return {};
    count = std::min<uint64_t>(count, size_ - offset);
    if (reader_) return reader_(offset, count, buffer);
    if (file_ < 0) return text_.substr(offset, count);
    buffer.resize(count);
    for (size_t done = 0; done < count;) {
        const ssize_t got = TEMP_FAILURE_RETRY(
            ::pread(file_, buffer.data() + done, count - done, static_cast<off_t>(offset + done)));
        if (got < 0) throw_errno("cannot read a file of the case");
        if (got == 0) throw JudgeError("a file of the case shrank while it was being read");
        done += static_cast<size_t>(got);
    }
    return buffer;
}

std::string ByteSource::part(uint64_t offset, size_t count) const {
    std::string buffer;
    const std::string_view bytes = read(offset, count, buffer);
    if (bytes.size() != buffer.size()) return std::string(bytes);
    return buffer;
}

void ByteSource::copy_to(int file, const std::string& target, uint64_t offset) const {
    // The kernel copies each byte once. Where it will not, the plain way goes on or says why.
    while (file_ >= 0 && offset < size_) {
        auto start = static_cast<off_t>(offset);
        const ssize_t sent = ::sendfile(file, file_, &start, size_ - offset);
        if (sent <= 0) break;
        offset += static_cast<uint64_t>(sent);
    }
    std::string buffer;
    for (; offset < size_; offset += piece_bytes)
        write_all(file, read(offset, piece_bytes, buffer), target);
}

void ByteSource::copy_to(const fs::path& path, uint64_t offset) const {
    const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) throw_errno("cannot write " + path.string());
    copy_to(file.get(), path.string(), offset);
}

}  // namespace grader
