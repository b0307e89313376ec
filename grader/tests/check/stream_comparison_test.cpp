#include <doctest/doctest.h>

#include <random>

#include "check/output.hpp"
#include "check/tokens.hpp"
#include "formats/data_files.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader::tests::streams {
namespace {

/// Past this size, only the stream is read.
const std::string large_start = std::string(mebibyte, 'x') + "\n";

std::pair<std::string, std::string> similar_texts(std::mt19937& random) {
    static const std::vector<std::string> tokens{
        "1", "1.0", "1.001", "a", "A", "12345678901234567890", "\xEF\xBB\xBF"};
    static const std::vector<std::string> gaps{" ",    "\n",    "\n", " \n", "\r\n", "\r",
                                               "\n\n", "\n \n", "\t", "\v",  "\n ",  ""};
    std::string answer;
    std::string output;
    const size_t parts = random() % 40;
    for (size_t index = random() % 2; index < parts; ++index) {
        const std::vector<std::string>& kind = index % 2 == 0 ? gaps : tokens;
        const std::string& part = kind[random() % kind.size()];
        answer += part;
        output += random() % parts == 0 ? kind[random() % kind.size()] : part;
    }
    if (random() % 4 == 0) (random() % 2 == 0 ? answer : output) += gaps[random() % gaps.size()];
    return {answer, output};
}

bool is_right(const Opinion& opinion) {
    return opinion.kind == Opinion::Kind::right;
}

TEST_CASE("a stream gets the verdict of the whole texts") {
    const NumbersByLine numbers{1e-6};
    const auto why_too_far = [](double target, double number) {
        return target == number ? std::nullopt : std::optional<std::string>("");
    };
    const std::vector<std::pair<OutputCheck, StreamRules>> ways{
        {{SameBytes()}, {Spacing::exact}},
        {{SameLines()}, {Spacing::but_for_line_ends, true}},
        {{TokensByLine()}, {Spacing::same_breaks}},
        {{numbers}, {.spacing = Spacing::same_breaks_and_blank_lines, .why_too_far = why_too_far}}};
    std::mt19937 random(1);
    size_t right_and_unequal = 0;
    for (int round = 0; round < 5000; ++round) {
        const auto texts = similar_texts(random);
        const ByteSource answer(texts.first);
        const ByteSource output(texts.second);
        CAPTURE(texts.first);
        CAPTURE(texts.second);
        for (const auto& way : ways) {
            const bool is_due = is_right(compare_whole_output(answer, output, way.first));
            REQUIRE(is_due == !find_stream_difference(answer, output, way.second));
            REQUIRE(is_due == is_right(compare_output(answer, output, way.first)));
            right_and_unequal += is_due && texts.first != texts.second ? 1U : 0U;
        }
        REQUIRE((split_words(texts.first) == split_words(texts.second)) ==
                !find_stream_difference(answer, output, {}));
    }
    CHECK(right_and_unequal > 500);
}

TEST_CASE("a difference is found on either side of the end of a piece") {
    for (size_t before = ByteSource::piece_bytes - 20; before < ByteSource::piece_bytes + 4;
         ++before) {
        const std::string start = std::string(before, 'x') + "\n";
        const std::string end = "\n" + std::string(40, 'y');
        const auto differs = [&](const std::string& middle) {
            return find_stream_difference(ByteSource(join({start, "12 34", end}, "")),
                                          ByteSource(join({start, middle, end}, "")),
                                          {Spacing::same_breaks})
                .has_value();
        };
        CHECK(!differs("12  34 "));
        for (const char* wrong : {"12 345", "12 3", "1234", "12\n34", "12 3 4"})
            CHECK(differs(wrong));
    }
}

TEST_CASE("a large wrong output is explained by its line and token") {
    const Opinion opinion = compare_output(ByteSource(large_start + "1 2\n3 4\n"),
                                           ByteSource(large_start + "1 2 \n3 5\n"), {SameLines()});
    CHECK(opinion.message.starts_with(R"(line 3, token 2: expected "4", found "5")"));
}

TEST_CASE("a very long number is a number in a large output too") {
    const std::string output = large_start + "1." + std::string(70'000, '0');
    CHECK(is_right(
        compare_output(ByteSource(large_start + "1"), ByteSource(output), {NumbersByLine{1e-6}})));
}

TEST_CASE("a file's line ends are mended as a text's are, also across the end of a piece") {
    for (const char* end : {"\r\nb", "\r\n", "\r", "\r\r\n", "a\r\n", "ab"}) {
        const std::string text = std::string(ByteSource::piece_bytes - 1, 'x') + end;
        const TempDir folder;
        write_file(folder.path() / "in", text);
        Storage storage;
        CHECK(read_own_file(with_plain_line_ends(folder.path() / "in", storage)) ==
              with_plain_line_ends(std::string_view(text)));
    }
}

TEST_CASE("only decimal numbers are numbers") {
    for (const char* text : {"+1", "1.", "1e0", ".1E+1", "001"}) CHECK(parse_decimal(text) == 1.0);
    CHECK(parse_decimal("1e-999") == 0.0);
    for (const char* text :
         {"", "+", "+-1", "++1", "1e", ".", "inf", "nan", "0x1", "1e999", " 1", "1,0"})
        CHECK(!parse_decimal(text));
}

}  // namespace
}  // namespace grader::tests::streams
