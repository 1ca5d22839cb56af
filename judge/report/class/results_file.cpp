#include "judge/report/class/results_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/model/result/result_json.hpp"

namespace judge::report {
namespace {

// Neither can occur within a JSON string, where quotes are escaped.
constexpr std::string_view kSubmissionsKey = R"(,"submissions":[)";
constexpr std::string_view kResultKey = R"(,"result":)";

std::string left_open(const json::object& object) {
  std::string text = base::to_json_text(object);
  text.pop_back();
  return text;
}

// Calls `take` with each row and its whole line.
course::Sheet read_lines(const fs::path& file,
                         const std::function<void(course::GradeRow&, std::string_view)>& take) {
  std::ifstream in(file);
  if (!in) throw base::UserError(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
  const auto refuse = [&] {
    throw base::UserError(file.string() + ": is not as `judge grade` wrote it, or is cut short");
  };
  std::string line;
  if (!std::getline(in, line) || !line.ends_with(kSubmissionsKey)) refuse();
  const json::value head = base::parse_json(line + "]}", file.string());
  const base::Fields fields(head, file);
  course::Sheet sheet = course::sheet_from_json(fields);
  for (const base::Fields& missing : fields.objects("missing"))
    sheet.rows.push_back(course::row_from_json(missing));
  while (std::getline(in, line) && line != "]}") {
    if (line.ends_with(',')) line.pop_back();
    const json::value row = base::parse_json(line.substr(0, line.find(kResultKey)) + "}", file.string());
    take(sheet.rows.emplace_back(course::row_from_json({row, file})), line);
  }
  if (line != "]}") refuse();
  return sheet;
}

}  // namespace

std::string store_result(const fs::path& work, model::Result result) {
  for (model::TestResult& test : result.tests) {
    if (test.verdict != model::Verdict::AC) continue;
    test.dialogue.clear();
    test.scene.clear();
  }
  std::string name = base::random_hex(12) + ".json";
  base::write_file(work / name, base::to_json_text(to_json(result)));
  return name;
}

void write_results(const fs::path& file, const course::Sheet& sheet, const fs::path& work) {
  json::array missing;
  for (const course::GradeRow& row : sheet.rows) {
    if (row.status == course::Status::missing) missing.push_back(to_json(row));
  }
  json::object head = to_json(sheet);
  head["missing"] = std::move(missing);
  const fs::path draft = work / "results.draft";
  std::ofstream out(draft, std::ios::binary);
  out << left_open(head) << kSubmissionsKey;
  const char* separator = "\n";
  for (const course::GradeRow& row : sheet.rows) {
    if (row.status == course::Status::missing) continue;
    out << std::exchange(separator, ",\n") << left_open(to_json(row)) << kResultKey
        << base::read_file(work / row.result_file) << '}';
  }
  out << "\n]}\n";
  out.close();
  if (!out) throw base::HostError(fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
  fs::rename(draft, file);
}

course::Sheet read_results(const fs::path& file,
                           const std::function<void(course::GradeRow&, const base::Fields&)>& take) {
  return read_lines(file, [&](course::GradeRow& row, std::string_view line) {
    const json::value whole = base::parse_json(line, file.string());
    take(row, base::Fields(whole, file).object("result"));
  });
}

course::Sheet read_grades(const fs::path& file) {
  return read_lines(file, [](course::GradeRow&, std::string_view) {});
}

}  // namespace judge::report
