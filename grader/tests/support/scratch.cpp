#include "tests/support/scratch.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <doctest/doctest.h>
#include <iconv.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include "os/error.hpp"
#include "text/locale_scope.hpp"
#include "text/strings.hpp"

namespace grader::tests {
namespace {

/// The extension of `name` chooses the kind.
std::string archive_of(const char* name, const NamedTexts& files,
                       const std::vector<std::string>& links) {
    const Utf8Locale locale;
    const TempDir folder;
    const fs::path path = folder.path() / name;
    archive* writer = archive_write_new();
    bool is_whole = archive_write_set_format_filter_by_ext(writer, name) == ARCHIVE_OK &&
                    archive_write_set_bytes_in_last_block(writer, 1) == ARCHIVE_OK &&
                    archive_write_open_filename(writer, path.c_str()) == ARCHIVE_OK;
    const auto add = [&](const NamedText& file, bool is_link) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, file.name.c_str());
        archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_size(entry, std::ssize(file.text));
        if (is_link) archive_entry_set_symlink(entry, fs::absolute("elsewhere").c_str());
        is_whole = is_whole && archive_write_header(writer, entry) == ARCHIVE_OK &&
                   archive_write_data(writer, file.text.data(), file.text.size()) >= 0;
        archive_entry_free(entry);
    };
    for (const NamedText& file : files) add(file, false);
    for (const std::string& link : links) add({link}, true);
    if (archive_write_free(writer) != ARCHIVE_OK || !is_whole)
        throw std::logic_error("the test's archive cannot be written");
    return read_own_file(path);
}

}  // namespace

Scratch::Scratch() : earlier_logger_(spdlog::default_logger()) {
    fs::current_path(folder_.path());
    const auto logger = std::make_shared<spdlog::logger>(
        "scratch", std::make_shared<spdlog::sinks::ostream_sink_mt>(warnings_));
    logger->set_pattern("%l: %v");
    spdlog::set_default_logger(logger);
}

Scratch::~Scratch() {
    spdlog::set_default_logger(earlier_logger_);
    std::error_code ignored;
    fs::current_path(earlier_folder_, ignored);
}

std::string Scratch::take_warnings() {
    std::string text = warnings_.str();
    warnings_.str("");
    return text;
}

fs::path saved(const fs::path& path, std::string_view bytes) {
    write_file_and_folders(fs::absolute(path), bytes);
    return path;
}

fs::path saved_all(const fs::path& folder, const NamedTexts& files) {
    for (const NamedText& file : files) saved(folder / file.name, file.text);
    return folder;
}

std::string zipped(const NamedTexts& files, const std::vector<std::string>& links) {
    return archive_of("a.zip", files, links);
}

std::string tarred(const NamedTexts& files) {
    return archive_of("a.tar.gz", files, {});
}

std::string encoded_as(const char* encoding, std::string text) {
    std::string bytes(4 * text.size() + 4, '\0');
    char* from = text.data();
    char* to = bytes.data();
    size_t unread = text.size();
    size_t room = bytes.size();
    iconv_t converter = iconv_open(encoding, "UTF-8");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) throw std::logic_error(std::string(encoding) + " cannot hold the test's text");
    return bytes.substr(0, bytes.size() - room);
}

std::string repeated(std::string_view text, size_t times) {
    std::string whole;
    for (size_t time = 0; time < times; ++time) whole += text;
    return whole;
}

size_t occurrences(std::string_view text, std::string_view part) {
    return (text.size() - replace_all(text, part, "").size()) / part.size();
}

std::string refusal_of(const std::function<void()>& act) {
    try {
        act();
    } catch (const InputError& error) {
        return error.what();
    }
    return not_refused;
}

void check_holds(const std::string& text, const std::string& part) {
    CHECK_MESSAGE(contains(text, part), part, " is not in: ", text);
}

void check_lacks(const std::string& text, const std::string& part) {
    CHECK_MESSAGE(!contains(text, part), part, " is in: ", text);
}

}  // namespace grader::tests
