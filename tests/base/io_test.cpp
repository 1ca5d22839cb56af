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
