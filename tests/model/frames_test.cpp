#include "judge/model/result/frames.hpp"

#include <gmock/gmock.h>

#include "judge/base/json.hpp"
#include "judge/model/error.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

TEST(Frames, TheLastGridIsDrawnWithItsCellsAligned) {
  const Frames frames =
      read_frames("\xEF\xBB\xBF{\"heard\": 0, \"grid\": [\"é#\", [10, \"x\"]]}\r\n\r\n{\"heard\": 2}", 1000);
  EXPECT_EQ(frames.drawing, " é  #\n10  x\n");
  EXPECT_EQ(base::parse_json(frames.scene, "scene").at("frames").as_array().size(), 2U);
  EXPECT_EQ(read_frames("\n", 1000).scene, "");
}

TEST(Frames, ADroppedFramePassesOnItsGridAndColors) {
  const Frames frames =
      read_frames("{\"heard\": 0, \"grid\": [\"a\"], \"colors\": {\"a\": \"red\"}}\n{\"heard\": 1}", 20);
  EXPECT_EQ(base::parse_json(frames.scene, "scene"), base::parse_json(R"({"kind": "frames", "omitted": 1,
                                 "frames": [{"heard": 1, "grid": ["a"], "colors": {"a": "red"}}]})",
                                                                      "expected"));
}

TEST(Frames, AMistakeIsPlacedAndExplained) {
  for (const auto& [line, words] :
       Files{{"[]", "one JSON object a line"},
             {"{\"heard\": 1", "one JSON object a line"},
             {"{}", "heard"},
             {R"({"heard": 0})", "never falls"},
             {R"({"heard": 1, "script": "x"})", "script"},
             {R"({"heard": 1, "grid": "ab"})", "list of rows"},
             {R"({"heard": 1, "grid": [")" + std::string(101, '.') + "\"]}", "100 rows"},
             {R"({"heard": 1, "marks": [1, 2]})", "[ROW, COLUMN]"},
             {R"({"heard": 1, "colors": {"a": "grey"}})", "gray"},
             {R"({"heard": 1, "counters": {"a": []}})", "a number or a string"}}) {
    EXPECT_THAT(fixtures::refusal<PackError>([text = "{\"heard\": 1}\n" + line] { read_frames(text, 1000); }),
                testing::AllOf(testing::HasSubstr("frames.jsonl:2"), testing::HasSubstr(words)));
  }
}

}  // namespace
}  // namespace judge::model
