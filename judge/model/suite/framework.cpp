#include "judge/model/suite/framework.hpp"

#include <algorithm>

#include "judge/base/files.hpp"
#include "judge/base/places.hpp"

namespace judge::model {
namespace {

Framework read_framework(const std::string& id, const base::Fields& fields) {
  const std::string kind = fields.required_text("kind");
  Framework framework{.id = id,
                      .name = fields.required_text("name"),
                      .kind = kind == "native" ? Framework::Kind::native
                              : kind == "java" ? Framework::Kind::java
                                               : Framework::Kind::python,
                      .languages = fields.texts("languages"),
                      .imports = fields.texts("imports"),
                      .libraries = read_libraries(fields),
                      .runner = fields.text("runner"),
                      .header = fields.text("header"),
                      .package = fields.text("package"),
                      .own_header = fields.text("own_header"),
                      .own_source = fields.text("own_source"),
                      .its_namespace = fields.text("namespace")};
  for (const base::Fields& addition : fields.objects("additions"))
    framework.additions.push_back(
        {addition.texts("imports"), addition.text("header"), read_libraries(addition)});
  return framework;
}

}  // namespace

const std::vector<Framework>& frameworks() {
  static const std::vector<Framework> all = [] {
    const fs::path file = base::data_path("frameworks.json");
    const json::value value = base::parse_json_with_unique_keys(base::read_file(file), file.string());
    const base::Fields fields(value, file);
    std::vector<Framework> read;
    for (const std::string& id : fields.keys()) read.push_back(read_framework(id, fields.object(id)));
    return read;
  }();
  return all;
}

bool is_import_of(const std::string& name, const Words& beginnings) {
  return std::ranges::any_of(beginnings, [&](const std::string& start) {
    return ("/" + name).find("/" + start) != std::string::npos;
  });
}

}  // namespace judge::model
