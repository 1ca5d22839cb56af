// `judge submit`: as `judge run`, but on a daemon, where it counts.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/digest.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/base/url.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/server_commands.hpp"
#include "judge/cli/server_summaries.hpp"
#include "judge/model/result/result_json.hpp"
#include "judge/model/submission/renaming.hpp"
#include "judge/report/terminal.hpp"
#include "judge/server/client/packing.hpp"

namespace judge::cli {
namespace {

struct SubmitSettings {
  std::string path;
  std::string problem;
  std::string language;
  server::Login login;
  bool as_json = false;
  bool no_wait = false;
  int retry_seconds = 30;
};

// Repeats the call while the daemon is unreachable, as during a restart, for up to `retry_seconds`.
json::value with_retries(const SubmitSettings& settings, const std::function<json::value()>& call) {
  for (int waited = 0;; ++waited) {
    try {
      return call();
    } catch (const server::Unreachable& error) {
      if (waited >= settings.retry_seconds) throw;
      if (waited == 0) base::print_error("judge: {}; trying again\n", base::printable(error.what()));
      base::pause_for(std::chrono::seconds(1), {});
    }
  }
}

// Chooses the problem as `judge run` does, but among the daemon's problems.
std::string problem_for(const SubmitSettings& settings, const model::Submission& submission,
                        server::Client& client) {
  if (!settings.problem.empty()) return settings.problem;
  if (!submission.problem.empty())
    return fs::path(submission.problem).filename();  // it may name a pack's folder
  const json::value answer = with_retries(settings, [&] { return client.ask("GET", "/problems"); });
  std::vector<std::string> names;
  for (const base::Fields& problem : base::Fields(answer, client.server()).objects("items")) {
    names.push_back(problem.text("name"));
    for (const std::string& claim : problem.texts("claims")) {
      const auto claimed = [&](const auto& file) {
        return model::is_renamed(fs::path(file.first).filename(), claim);
      };
      if (std::ranges::any_of(submission.files, claimed)) return names.back();
    }
  }
  for (fs::path folder = fs::canonical(settings.path); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (std::ranges::count(names, folder.filename().string()) > 0) return folder.filename();
  }
  throw base::UserError("say which problem this is for with --problem: " + base::join(names, ", "));
}

// Shows each test once, though every answer lists them all, and a job may start again.
class TestPrinter {
 public:
  void update(const base::Fields& progress) {
    const auto ahead = static_cast<std::size_t>(progress.number("ahead").value_or(0));
    if (shown_.empty())
      line_.stage(progress.text("stage") + (ahead > 0 ? fmt::format(" behind {}", ahead) : ""));
    add(progress.objects("tests"), static_cast<std::size_t>(progress.number("total").value_or(0)));
  }

  void add(const std::vector<base::Fields>& tests, std::size_t total) {
    for (const base::Fields& test : tests) {
      if (shown_.insert(test.text("name")).second)
        line_.test(model::test_from_json(test), shown_.size() - 1, total);
    }
  }

 private:
  report::Progress line_{stdout};
  std::set<std::string> shown_;
};

model::Result follow(const SubmitSettings& settings, server::Client& client, const std::string& id) {
  std::optional<TestPrinter> printer;
  if (!settings.as_json) printer.emplace();
  std::string seen = "nothing";
  while (true) {
    const std::string path = "/submissions/" + id + "?wait=25&seen=" + base::percent_encode(seen);
    const json::value answer = with_retries(settings, [&] { return client.ask("GET", path); });
    const base::Fields detail(answer, client.server());
    if (detail.text("status") == "done") {
      if (printer) printer->add(detail.object("result").objects("tests"), 0);
      return model::result_from_json(detail.object("result"));
    }
    seen = detail.required_text("revision");
    if (printer) printer->update(detail.object("progress"));
  }
}

// The score is not the grade: a deadline, a required file or an earlier attempt may decide that.
void print_own_grades(server::Client& client, const std::string& problem) {
  try {
    const json::value answer = client.ask("GET", "/me/grades");
    const base::Fields grades(answer, client.server());
    for (const base::Fields& one : grades.objects("assignments")) {
      if (one.text("problem") != problem || !grades.boolean("has_course")) continue;
      std::string grade = one.number("grade") ? base::format_number(*one.number("grade")) : "none yet";
      if (one.number("grade") && one.number("out_of"))
        grade += " of " + base::format_number(*one.number("out_of"));
      Words why = one.texts("why");
      if (const auto left = one.number("attempts_left"))
        why.push_back(fmt::format("Attempts left: {}.", *left));
      fmt::print("{}\n", base::printable(fmt::format("Your grade for {}: {}. {}", one.text("name"), grade,
                                                     base::join(why, " "))));
    }
  } catch (const std::runtime_error& error) {
    base::print_error("judge: your grade cannot be shown: {}\n", base::printable(error.what()));
  }
}

int submit(const SubmitSettings& settings) {
  const model::Submission submission = model::read_submission(settings.path);
  const server::PackedUpload upload = server::pack_upload(settings.path);
  for (const std::string& name : upload.left_out) {
    base::print_error(
        "judge: {} is not sent, as the upload would be over the limit of {}. If the course requires it, make "
        "it smaller.\n",
        base::printable(name), base::format_bytes(model::kMaxSubmissionBytes));
  }
  server::Client client(sign_in(settings.login));
  const std::string problem = problem_for(settings, submission, client);
  const std::string path = "/submissions" + base::query_string({{"problem", problem},
                                                                {"filename", upload.filename},
                                                                {"language", settings.language}});
  const server::Strings once{{"Idempotency-Key", base::random_hex(16)}};
  const json::value receipt =
      with_retries(settings, [&] { return client.ask("POST", path, upload.bytes, once); });
  const std::string id = base::to_json_text(receipt.at("id"));
  base::print_error("Submission {} to {} is stored on {}.\n", id, base::printable(problem), client.server());
  for (const std::string& name : base::Fields(receipt, client.server()).texts("missing_files")) {
    base::print_error(
        "judge: the course requires {}, which none of your uploads has. Without it the grade is zero. Send "
        "it with your program; if it is not source code, it may also come alone.\n",
        base::printable(name));
  }
  if (settings.no_wait) {
    fmt::print("{}\n", settings.as_json ? base::to_json_text(receipt) : id);
    return 0;
  }
  model::Result result = follow(settings, client, id);
  if (result.reason == model::JudgeReason::unreadable_submission) throw base::UserError(result.message);
  std::erase_if(result.notes,
                [&](const std::string& note) { return std::ranges::count(submission.notes, note) > 0; });
  result.notes.insert(result.notes.begin(), submission.notes.begin(), submission.notes.end());
  if (settings.as_json) {
    fmt::print("{}\n", base::to_json_text(model::to_json(result)));
  } else {
    fmt::print("{}", report::terminal_report(result, {report::Style(stdout)}));
    print_own_grades(client, problem);
  }
  return model::exit_status(result.verdict);
}

}  // namespace

Command submit_command() {
  const auto own = std::make_shared<SubmitSettings>();
  const std::vector<Option> options{
      {"PATH", "", "A file, a folder or an archive", &own->path, true},
      {"--problem", "NAME", "The problem, if the files do not tell", &own->problem},
      {"--language", "L", "The language, if the files do not tell", &own->language},
      {"--json", "", "Print the result as JSON", &own->as_json},
      {"--no-wait", "", "Print the submission's number, and do not wait for its result", &own->no_wait},
      {"--retry", "SECONDS", "How long to keep trying a daemon that does not answer (default: 30)",
       &own->retry_seconds}};
  return {.name = kSubmit.name,
          .summary = kSubmit.text,
          .footer =
              "Example: judge submit my-mouse/ --problem mouse --server URL --token TOKEN\n"
              "The server and the token are remembered.",
          .options = options + login_options(own->login),
          .action = [own] { return submit(*own); }};
}

}  // namespace judge::cli
