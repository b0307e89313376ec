#include <doctest/doctest.h>

#include <random>
#include <thread>

#include "check/line_streams.hpp"
#include "check/output.hpp"
#include "check/tokens.hpp"
#include "formats/data_files.hpp"
#include "text/line_ends.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace grader::tests::streams {
namespace {

/// Past this size, only the stream is read.
const std::string large_start = std::string(mebibyte, 'x') + "\n";

std::pair<std::string, std::string> similar_texts(std::mt19937& random) {
    static const std::vector<std::string> tokens{
        "1",           "1.0", "1.001", "a", "A", "12345678901234567890", "12345678901234567891",
        "\xEF\xBB\xBF"};
    static const std::vector<std::string> gaps{" ",    "\n",    "\n", " \n", "\r\n", "\r",
                                               "\n\n", "\n \n", "\t", "\v",  "\n ",  ""};
    std::string answer;
    std::string output;
    const size_t parts = random() % (random() % 2 == 0 ? 40 : 200);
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
    const auto why_too_far = [&](double target, double number) {
        return is_near_enough(numbers, target, number) ? std::nullopt
                                                       : std::optional<std::string>("");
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

TEST_CASE("tokens get the verdict of a comparison word by word") {
    std::mt19937 random(2);
    const auto agree = [](const std::string& wanted, const std::string& given) {
        const auto target = parse_decimal(wanted);
        const auto number = parse_decimal(given);
        return in_lowercase(wanted) == in_lowercase(given) ||
               (target && number && std::abs(*target - *number) <= 0.01);
    };
    for (int round = 0; round < 5000; ++round) {
        auto texts = similar_texts(random);
        // A byte order mark counts everywhere but at the start.
        for (std::string* text : {&texts.first, &texts.second}) text->insert(0, " ");
        CAPTURE(texts.first);
        CAPTURE(texts.second);
        REQUIRE(std::ranges::equal(split_words(texts.first), split_words(texts.second), agree) ==
                !find_token_difference(ByteSource(texts.first), ByteSource(texts.second),
                                       {.absolute_tolerance = 0.01}));
    }
}

TEST_CASE("a token with more at its end is right only if both are the same number") {
    const std::string rest(100, ' ');
    for (const std::string start :
         {"1", "10", "-1", "1.", ".5", "1.5", ".", "-", "-.", "1e1", "1.e1", "1.2.3", "1-1", "x",
          "1234567890123456", "1234567890123456.5"}) {
        for (const char* end : {"0", ".", ".0", ".00", "00", ".01", "..", "0.", "0.0", "x"}) {
            const std::string longer = start + end;
            const bool is_due =
                parse_decimal(start) && parse_decimal(start) == parse_decimal(longer);
            const std::string one = join({"a", start, rest}, " ");
            const std::string other = join({"a ", longer, rest}, " ");
            CAPTURE(longer);
            for (const auto& texts : {std::pair(one, other), std::pair(other, one)}) {
                CHECK(is_due == !find_token_difference(ByteSource(texts.first),
                                                       ByteSource(texts.second),
                                                       {.absolute_tolerance = 0}));
            }
        }
    }
}

TEST_CASE("a stream of lines gets the verdict and the score of the whole texts") {
    std::mt19937 random(3);
    size_t weighed = 0;
    for (int round = 0; round < 3000; ++round) {
        auto texts = similar_texts(random);
        // Some lines then cross the end of a piece.
        if (round % 20 == 0) {
            const std::string start(ByteSource::piece_bytes - random() % 20, "x "[random() % 2]);
            for (std::string* text : {&texts.first, &texts.second}) text->insert(0, start);
        }
        const auto hold = [&](const auto& rule) {
            const Opinion due = check_lines(rule, texts.first, texts.second);
            const Opinion got =
                check_stream(rule, ByteSource(texts.first), ByteSource(texts.second));
            REQUIRE(got.kind == due.kind);
            REQUIRE(got.score_multiplier == due.score_multiplier);
            return due.kind != Opinion::Kind::checker_failed;
        };
        CAPTURE(round);
        hold(EveryLine{false});
        hold(EveryLine{true});
        hold(CountedLines());
        for (const bool needs_all : {false, true})
            weighed += hold(WeightedLines{{1, 0, 2, 4}, needs_all}) ? 1U : 0U;
    }
    CHECK(weighed > 100);
}

TEST_CASE("no rule that can do without reads a large wrong output whole") {
    size_t largest_read = 0;
    const auto watched = [&](const std::string& text) {
        return ByteSource(text.size(), [&](uint64_t offset, size_t count, std::string& /*buffer*/) {
            largest_read = std::max(largest_read, count);
            return std::string_view(text).substr(offset, count);
        });
    };
    const std::string answer = large_start + "1.5\n";
    const std::string output = large_start + "2.5\n";
    const std::vector<decltype(OutputCheck::rule)> rules{
        TokenRules(),     SameLines(), SameBytes(),    TokensByLine(),       NumbersByLine{1e-6},
        SameCharacters(), EveryLine(), CountedLines(), WeightedLines{{0, 1}}};
    for (const auto& rule : rules) {
        const Opinion opinion = compare_output(watched(answer), watched(output),
                                               {.rule = rule, .tolerance_setting = "a tolerance"});
        CHECK(opinion.kind == Opinion::Kind::wrong);
        CHECK(largest_read <= ByteSource::piece_bytes);
    }
}

TEST_CASE("the portable way gives the bits that the processor's instruction gives") {
    for (uint64_t bits = 0; bits < 1U << 16U; bits += 7) {
        ByteVector bytes{};
        for (size_t index = 0; index < sizeof bytes; ++index) bytes[index] = bits >> index & 1U;
        REQUIRE(bits_of(bytes == 1) == bits);
        REQUIRE(portable_bits_of(bytes == 1) == bits);
    }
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
    const Opinion by_lines = compare_output(ByteSource(large_start + "1 2\n3 4\n"),
                                            ByteSource(large_start + "1 2 \n"), {CountedLines()});
    CHECK(by_lines.message.starts_with("line 3 is missing\nexpected: 3"));
}

TEST_CASE("a very long number is a number in a large output too") {
    const std::string output = large_start + "1." + std::string(70'000, '0');
    CHECK(is_right(
        compare_output(ByteSource(large_start + "1"), ByteSource(output), {NumbersByLine{1e-6}})));
    const auto is_taken_for = [&](const char* answer) {
        return is_right(compare_output(ByteSource(large_start + answer), ByteSource(output + "1 7"),
                                       {NumbersByLine{1e-6}}));
    };
    CHECK(is_taken_for("1 7.0"));
    for (const char* answer : {"1 8", "2 7", "1", "one 7"}) CHECK(!is_taken_for(answer));
}

TEST_CASE("any part of a text is read with the line ends that replacing them gives") {
    std::mt19937 random(4);
    for (int round = 0; round < 300; ++round) {
        const size_t sections = round % 50 == 0 ? 9 : random() % 3;
        std::string text(sections * 8 * kibibyte + random() % (round % 2 == 0 ? 3 : 300), 'x');
        const size_t kinds = 1 + random() % 4;
        for (char& byte : text) byte = "a\n\r\r"[random() % kinds];
        std::string due = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
        if (!due.empty() && !due.ends_with('\n')) due += '\n';
        const ByteSource plain = PlainLineEnds(ByteSource(text)).applied_to(ByteSource(text));
        CAPTURE(round);
        REQUIRE(plain.size() == due.size());
        REQUIRE((plain.part(0, SIZE_MAX) == due));
        const size_t last = due.size() - std::min<size_t>(due.size(), 1);
        for (const size_t offset : {last, random() % (due.size() + 1)}) {
            const size_t count = 1 + random() % 10'000;
            REQUIRE((plain.part(offset, count) == due.substr(offset, count)));
        }
    }
}

TEST_CASE("a text file has the digest of its mended text, and its bytes keep their own") {
    const TempDir folder;
    const fs::path file = folder.path() / "in";
    write_file(file, "1\r\n2");
    // Its facts are remembered only once it is no longer new.
    std::this_thread::sleep_for(std::chrono::milliseconds(60));
    CHECK(ProgramCase{TextFile{file}}.digest() == ProgramCase{std::string("1\n2\n")}.digest());
    CHECK(ProgramCase{file}.digest() == ProgramCase{std::string("1\r\n2")}.digest());
    write_file(file, "1\n\r2");
    CHECK(bytes_of(TextFile{file}).part(0, SIZE_MAX) == "1\n\n2\n");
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
