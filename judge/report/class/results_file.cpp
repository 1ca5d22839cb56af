#include "judge/report/class/results_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/model/result/result_json.hpp"

namespace judge {
namespace {

// Neither can occur within a JSON string, where quotes are escaped.
constexpr std::string_view kSubmissionsKey = R"(,"submissions":[)";
constexpr std::string_view kResultKey = R"(,"result":)";

std::string left_open(const json::object& object) {
  std::string text = to_json_text(object);
  text.pop_back();
  return text;
}

// Shows `take` each row, and the whole of its line.
Sheet read_lines(const fs::path& file, const std::function<void(GradeRow&, std::string_view)>& take) {
  std::ifstream in(file);
  if (!in) throw UserError(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
  const auto refuse = [&] {
    throw UserError(file.string() + ": is not as `judge grade` wrote it, or is cut short");
  };
  std::string line;
  if (!std::getline(in, line) || !line.ends_with(kSubmissionsKey)) refuse();
  const json::value head = parse_json(line + "]}", file.string());
  const Fields fields(head, file);
  Sheet sheet = sheet_from_json(fields);
  for (const Fields& missing : fields.objects("missing")) sheet.rows.push_back(row_from_json(missing));
  while (std::getline(in, line) && line != "]}") {
    if (line.ends_with(',')) line.pop_back();
    const json::value row = parse_json(line.substr(0, line.find(kResultKey)) + "}", file.string());
    take(sheet.rows.emplace_back(row_from_json({row, file})), line);
  }
  if (line != "]}") refuse();
  return sheet;
}

}  // namespace

std::string store_result(const fs::path& work, Result result) {
  for (TestResult& test : result.tests) {
    if (test.verdict != Verdict::AC) continue;
    test.dialogue.clear();
    test.scene.clear();
  }
  std::string name = random_hex(12) + ".json";
  write_file(work / name, to_json_text(to_json(result)));
  return name;
}

void write_results(const fs::path& file, const Sheet& sheet, const fs::path& work) {
  json::array missing;
  for (const GradeRow& row : sheet.rows) {
    if (row.status == Status::missing) missing.push_back(to_json(row));
  }
  json::object head = to_json(sheet);
  head["missing"] = std::move(missing);
  const fs::path draft = work / "results.draft";
  std::ofstream out(draft, std::ios::binary);
  out << left_open(head) << kSubmissionsKey;
  const char* separator = "\n";
  for (const GradeRow& row : sheet.rows) {
    if (row.status == Status::missing) continue;
    out << std::exchange(separator, ",\n") << left_open(to_json(row)) << kResultKey
        << read_file(work / row.result_file) << '}';
  }
  out << "\n]}\n";
  out.close();
  if (!out) throw HostError(fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
  fs::rename(draft, file);
}

Sheet read_results(const fs::path& file, const std::function<void(GradeRow&, const Fields&)>& take) {
  return read_lines(file, [&](GradeRow& row, std::string_view line) {
    const json::value whole = parse_json(line, file.string());
    take(row, Fields(whole, file).object("result"));
  });
}

Sheet read_grades(const fs::path& file) {
  return read_lines(file, [](GradeRow&, std::string_view) {});
}

}  // namespace judge
