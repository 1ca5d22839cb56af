#include <gmock/gmock.h>

#include "judge/base/archive.hpp"
#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/files.hpp"
#include "judge/base/json.hpp"

namespace judge::base {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Json, NumbersAreShortAndStringsValid) {
  EXPECT_EQ(to_json_text({{"a", 35.0}, {"b", 3.1}, {"c", "x\xFF\n"}}),
            "{\"a\":35,\"b\":3.1,\"c\":\"x\xEF\xBF\xBD\\n\"}");
}

TEST(Json, ErrorsNameThePlace) {
  EXPECT_THAT([] { parse_json("{\n\"a\": 1\n\"b\": 2}", "f.json"); },
              ThrowsMessage<UserError>(HasSubstr("f.json:3:")));
  const json::value value = parse_json("{\"oracel\": 1, /* why */}", "f.json");
  EXPECT_THAT([&] { Fields(value, "f.json").allow_only({"oracle"}); },
              ThrowsMessage<UserError>(HasSubstr("Did you mean oracle?")));
}

TEST(Json, ARepeatedKeyIsNamed) {
  EXPECT_EQ(repeated_key(R"({"a": {"a": 1, "b": [{"a": 1}, {"a": 2}]}, /* "a" */ "b": "a",})", "f"),
            std::nullopt);
  const std::string twice = "{\"b\": {},\n\"list\": [{\"ab\": 1,\n\"c\": {},\n\"a\\u0062\": 2}]\n}";
  EXPECT_THAT([&] { parse_json_with_unique_keys(twice, "f"); },
              ThrowsMessage<UserError>(HasSubstr("f:4: the key \"ab\" is written twice")));
  EXPECT_EQ(parse_json(twice, "f").at("list").at(0).at("ab"), 2);
}

TEST(NamedEncoding, HoldsForWhatIsNotUnicode) {
  const NamedEncoding cyrillic("cp1251");
  EXPECT_EQ(decode("\xDF\xED\xE0", cyrillic, "f").text, "Яна");
  EXPECT_EQ(decode("Яна", cyrillic, "f").text, "Яна");
  EXPECT_EQ(decode(encode("Яна, 1", Encoding::utf16le, true), cyrillic, "f").text, "Яна, 1");
  EXPECT_EQ(decode("\xE3\xEF", NamedEncoding("CP1255"), "f").text, "\u05D3\u05DF");
  EXPECT_THAT([] { decode("a\xE9,", NamedEncoding("GBK"), "f"); },
              ThrowsMessage<UserError>(HasSubstr("f is neither UTF-8 nor GBK")));
  for (const char* name : {"klingon", "?", "GBK//IGNORE"})
    EXPECT_THAT([&] { return NamedEncoding(name); },
                ThrowsMessage<UserError>(HasSubstr("not a known encoding")))
        << name;
}

TEST(Digest, PartsDoNotRunTogether) { EXPECT_NE(digest({"ab", "c"}), digest({"a", "bc"})); }

TEST(Archive, RoundTripsAndKeepsItsLimits) {
  const TempDir temp;
  const Files files{{"a/\xC3\xA9.txt", "one"}, {"b", std::string(100, 'x')}};
  const fs::path archive = temp.path() / "files.tgz";
  write_file(archive, make_archive(files));
  extract_archive(archive, temp.path() / "out", {103, 2});
  EXPECT_EQ(read_tree(temp.path() / "out"), files);
  EXPECT_THROW(extract_archive(archive, temp.path() / "small", {102, 2}), UserError);
  EXPECT_THROW(extract_archive(archive, temp.path() / "few", {103, 1}), UserError);
}

TEST(Archive, NamesThatEscapeAreRefused) {
  EXPECT_EQ(safe_entry_name("./a//b", "z"), "a/b");
  for (const char* name : {"../a", "a/../../b", "/etc/a", "C:/a", ""}) {
    EXPECT_THROW(safe_entry_name(name, "z"), UserError) << name;
  }
}

}  // namespace
}  // namespace judge::base
