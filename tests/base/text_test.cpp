#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "judge/base/encoding.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"
#include "tests/oracles/property.hpp"

namespace judge::base {
namespace {

TEST(Encoding, EveryWayOfSavingGivesTheSameText) {
  const std::string text = "caf\xC3\xA9 = 1\nx\n";
  EXPECT_EQ(clean_text("\xEF\xBB\xBF"
                       "caf\xC3\xA9 = 1\r\nx\r\n"),
            text);
  EXPECT_EQ(clean_text("caf\xE9 = 1\rx\r"), text);
  for (const Encoding order : {Encoding::utf16le, Encoding::utf16be}) {
    EXPECT_EQ(clean_text(encode(text, order, true)), text);
    EXPECT_EQ(clean_text(encode(text, order, false)), text);
    EXPECT_EQ(clean_text(encode("数 = 1\n", order, false)), "数 = 1\n");
  }
  EXPECT_EQ(encode("a", Encoding::utf16le, true), std::string("\xFF\xFE\x61\0", 4));
}

TEST(Encoding, AStrayByteCostsOnlyItself) {
  EXPECT_EQ(clean_text("caf\xC3\xA9 \x93x\x94 \x81"), "café “x” \uFFFD");
  EXPECT_EQ(clean_text(std::string(100'000, '\xE9')).size(), 200'000U);
  EXPECT_EQ(clean_text(std::string("\xFF\xFEx\0\0\xD8y\0z", 9)), "x\uFFFDy\uFFFD");
}

TEST(Unicode, NamesAreTheSameHoweverTheirAccentsAreWritten) {
  EXPECT_EQ(alphanumeric_words("E\u0301MILE-Zoë, 李"), (Words{"émile", "zoë", "李"}));
}

TEST(Encoding, ACharacterThatTheEncodingLacksBecomesAQuestionMark) {
  EXPECT_EQ(encode("\xC3\xA9\xE6\x9D\x8E!", Encoding::windows1252, false), "\xE9?!");
}

TEST(Encoding, AnyBytesDecodeToValidText) {
  EXPECT_TRUE(oracles::check_seeded([](const std::string& bytes) {
    const std::string text = clean_text(bytes);
    RC_ASSERT(valid_utf8(text) == text);
    RC_ASSERT(text.find('\r') == std::string::npos);
    RC_ASSERT(clean_text("ab" + bytes + "z").starts_with("ab"));
  }));
}

TEST(Escape, ControlCharactersAreSpelledOut) {
  EXPECT_EQ(printable("a\x1B[2J\r\n\xFF\xC2\x9B\xC3\xA9"), "a\\x1b[2J\n\\xff\\u009b\xC3\xA9");
  EXPECT_EQ(escape_markup("<b a='\"'>&"), "&lt;b a=&#39;&quot;&#39;&gt;&amp;");
  EXPECT_EQ(quote("MOVE\xC2\xA0N\t"), "\"MOVE\\u00a0N\\t\"");
  EXPECT_EQ(shell_word("it's here"), "'it'\\''s here'");
}

TEST(Words, NumbersAndSuggestions) {
  EXPECT_EQ(format_bytes(256 << 20), "256 MiB");
  EXPECT_EQ(format_bytes(1536), "1.5 KiB");
  EXPECT_EQ(format_number(100), "100");
  EXPECT_EQ(format_number(87.5), "87.5");
  EXPECT_EQ(suggestion("mose", {"river", "mouse"}), " Did you mean mouse?");
  EXPECT_EQ(suggestion("zebra", {"river", "mouse"}), "");
}

}  // namespace
}  // namespace judge::base
