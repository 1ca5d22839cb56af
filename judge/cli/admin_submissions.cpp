#include "judge/cli/admin_submissions.hpp"

#include <fmt/format.h>

#include <climits>

#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/base/url.hpp"
#include "judge/base/words.hpp"
#include "judge/model/result/result_json.hpp"
#include "judge/report/terminal.hpp"

namespace judge::server {
namespace {

json::array all_pages(Client& client, const std::string& path, Strings query, int most) {
  require_at_least("--limit", most, 1);
  json::array items;
  do {
    query["limit"] = std::to_string(most - items.size());
    const json::value page = client.ask("GET", path + query_string(query));
    for (const json::value& item : page.at("items").as_array()) items.push_back(item);
    query["after"] = Fields(page, path).text("next");
  } while (!query["after"].empty() && std::ssize(items) < most);
  return items;
}

int apply_numbered(Client& client, const std::string& number) {
  const json::value rejudge = client.ask("POST", "/rejudges/" + percent_encode(number) + "/apply");
  fmt::print("Rejudge {} is applied.\n", plain(rejudge.at("id")));
  return 0;
}

}  // namespace

std::string plain(const json::value& value) {
  if (value.is_null()) return "-";
  if (value.is_bool()) return value.get_bool() ? "yes" : "no";
  if (value.is_double()) return format_number(value.get_double());
  return printable(value.is_string() ? std::string(value.get_string()) : to_json_text(value));
}

void print_items(const json::array& items, const std::vector<std::string>& fields) {
  std::vector<std::vector<std::string>> rows(1);
  for (const std::string& field : fields)
    rows[0].push_back(replace_all(replace_all(field, "/", " "), "_", " "));
  for (const json::value& item : items) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const std::string& field : fields) row.push_back(plain(item.at_pointer("/" + field)));
  }
  print_table(rows);
}

int show_scoreboard(const AdminSettings& settings, Client& client) {
  print_items(all_pages(client, "/scoreboard", {}, settings.limit),
              {"rank", "user", "score", "solved", "penalty"});
  return 0;
}

int show_submissions(const AdminSettings& settings, Client& client) {
  const Strings filter{{"problem", settings.name}, {"user", settings.user}, {"verdict", settings.verdict}};
  print_items(all_pages(client, "/submissions", filter, settings.limit),
              {"id", "submitted_at", "user", "problem", "language", "status", "verdict", "score"});
  return 0;
}

int show_submission(const AdminSettings& settings, Client& client) {
  const std::string path = "/submissions/" + percent_encode(settings.subject);
  const json::value detail = client.ask("GET", path);
  print_items(json::array(1, detail),
              {"id", "submitted_at", "user", "problem", "filename", "status", "pack_version"});
  if (!settings.name.empty()) write_file(settings.name, client.send("GET", path + "/source"));
  if (detail.at("result").is_null()) return 0;
  fmt::print("{}", terminal_report(result_from_json(Fields(detail.at("result"), path)), {Style(stdout)}));
  return 0;
}

int show_similar(const AdminSettings& settings, Client& client) {
  const json::value report = client.ask(
      "POST",
      fmt::format("/problems/{}/similarity?limit={}", percent_encode(settings.subject), settings.limit));
  print_items(report.at("pairs").as_array(),
              {"similarity", "a/user", "a/submission", "b/user", "b/submission"});
  for (const json::value& left : report.at("skipped").as_array()) {
    fmt::print("Left out: {} {}: {}\n", plain(left.at("user")), plain(left.at("file")),
               plain(left.at("reason")));
  }
  fmt::print("{} compared. These are leads, not verdicts; the browser shows the matches.\n",
             plain(report.at("compared")));
  return 0;
}

int preview_rejudge(const AdminSettings& settings, Client& client) {
  json::value rejudge = client.ask(
      "POST", "/rejudges",
      to_json_text({{"problem", settings.subject}, {"user", settings.user}, {"verdict", settings.verdict}}));
  const std::string number = plain(rejudge.at("id"));
  while (rejudge.at("status") == "running") {
    print_error("Rejudge {}: {} of {} done\n", number, plain(rejudge.at("done")), plain(rejudge.at("total")));
    rejudge = client.ask("GET", "/rejudges/" + number + "?wait=5");
  }
  const json::array changes = all_pages(client, "/rejudges/" + number + "/changes", {}, INT_MAX);
  if (!changes.empty()) {
    print_items(changes,
                {"submission", "user", "before/verdict", "before/score", "after/verdict", "after/score"});
  }
  fmt::print("{} of {} would change.\n", changes.size(), plain(rejudge.at("total")));
  if (settings.apply) return apply_numbered(client, number);
  fmt::print("Next: `judge admin apply {0}`, or `judge admin discard {0}`.\n", number);
  return 0;
}

int confirm_rejudge(const AdminSettings& settings, Client& client) {
  return apply_numbered(client, settings.subject);
}

int drop_rejudge(const AdminSettings& settings, Client& client) {
  client.send("DELETE", "/rejudges/" + percent_encode(settings.subject));
  return 0;
}

}  // namespace judge::server
