#include <doctest/doctest.h>

#include <algorithm>

#include "problems/random.hpp"
#include "text/display.hpp"
#include "text/encoding.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace grader {
namespace {

TEST_CASE("overlong forms, surrogates and cut characters are not UTF-8") {
    CHECK(is_valid_utf8("a한😀"));
    for (const char* bytes : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xED\x95", "\x80"}) {
        CHECK_FALSE(is_valid_utf8(bytes));
    }
    CHECK(cut_utf8("한글", 5) == "한");
}

TEST_CASE("any bytes become valid and printable") {
    Random random(2);
    for (int round = 0; round < 500; ++round) {
        std::string bytes(12, '\0');
        for (char& byte : bytes) byte = static_cast<char>(random.bits());
        CHECK(is_valid_utf8(to_valid_utf8(bytes)));
        const std::string shown = printable(bytes);
        CHECK(is_valid_utf8(shown));
        CHECK(std::none_of(shown.begin(), shown.end(),
                           [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }));
    }
    CHECK(printable("\xC2\x9B") == "\\u009b");
}

TEST_CASE("Hangul is two columns wide, also decomposed as macOS saves names") {
    CHECK(display_width("a로봇") == 5);
    CHECK(display_width("\u1105\u1169\u1107\u1169\u11BA") == 4);
}

TEST_CASE("no encoding is guessed, and other bytes are replaced") {
    const DecodedText mixed = decode_source("Gr\xF6\xDF!\n한", {});
    CHECK(mixed.text == "Gr\uFFFD\uFFFD!\n한");
    CHECK(mixed.has_replacements);
    CHECK(decode_source("\uFEFF한", {}).text == "한");
    CHECK_FALSE(decode_source("\uFFFD", {}).has_replacements);
    CHECK(decode_source("\xFF\xFE\x5C\xD5", {}).text == "한");
    CHECK(decode_source("\xFF\xFE\x5C\xD5\x5C", {}).text == "한\uFFFD");
    CHECK(decode_source(std::string("a\0b\0", 4), {}).text.size() == 4);
}

TEST_CASE("a stated encoding reads whatever is not UTF-8") {
    CHECK(decode_source("\xD6\xD0", "GBK").text == "中");
    CHECK_FALSE(decode_source("\xD6\xD0", "GBK").has_replacements);
    CHECK(decode_source("\xC7\xD1", "Latin-1").text == "ÇÑ");
    CHECK(decode_source("中", "GBK").text == "中");
    CHECK(decode_source(std::string("a\0b\0", 4), "UTF-16LE").text == "ab");
    CHECK(decode_source("\xFF\xFE\x5C\xD5", "GBK").text == "한");
    CHECK(decode_source("\uFEFF한\xFF", "GBK").text == "한\uFFFD");
    CHECK(decode_source("\xE2", "CP1258").text == "â");
    CHECK(decode_source("\x95\x5C\\n~", "Shift_JIS").text == "表\\n~");
    CHECK(decode_source(std::string(5000, '\x80'), "CP1252").text.size() == 15000);
    CHECK(decode_source("\xFF!\xD6\xD0\xD6", "GBK").text == "\uFFFD!中\uFFFD");
    for (const char* name : {"gbk", "Latin-1", "Shift_JIS"}) CHECK(is_known_encoding(name));
    for (const char* name : {"", " ", "klingon", "GBK//IGNORE"})
        CHECK_FALSE(is_known_encoding(name));
}

TEST_CASE("direction controls and C1 controls are spelled out") {
    // NOLINTNEXTLINE(misc-misleading-bidirectional)
    CHECK(printable("\u061C\u200E\u200F\u202E\u202C\u2066\u2069\u0085\u009B") ==
          R"(\u061c\u200e\u200f\u202e\u202c\u2066\u2069\u0085\u009b)");
}

TEST_CASE("an escaped name matches itself and nothing else") {
    CHECK(glob_matches(glob_escape("[a]*?\\"), "[a]*?\\"));
    CHECK_FALSE(glob_matches(glob_escape("a*"), "ab"));
    CHECK(glob_matches("?", "한"));
}

TEST_CASE("only a near word is suggested") {
    CHECK(nearest_word("expcted", {"name", "expected"}) == "expected");
    CHECK_FALSE(nearest_word("zebra", {"name", "expected"}));
}

}  // namespace
}  // namespace grader
