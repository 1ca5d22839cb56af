// The routes that need no token: the web pages' files, health and metrics.

#include "judge/base/digest.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "judge/server/api/router.hpp"

namespace judge::server {
namespace {

Response file_response(const Call& call, const fs::path& file) {
  static const Strings types{{".html", "text/html; charset=utf-8"},
                             {".js", "text/javascript; charset=utf-8"},
                             {".css", "text/css; charset=utf-8"},
                             {".svg", "image/svg+xml"},
                             {".woff2", "font/woff2"},
                             {".json", "application/json"}};
  std::error_code ignored;
  const std::string type = value_in(types, file.extension());
  if (type.empty() || !fs::is_regular_file(file, ignored))
    throw HttpError(404, "not_found", "There is no such file.");
  Response response{200, type, base::read_file(file)};
  const std::string tag = '"' + base::digest({response.body}) + '"';
  if (value_in(call.request.headers, "if-none-match").ends_with(tag)) response = {304};
  response.headers = {{"ETag", tag}, {"Cache-Control", "no-cache"}};
  return response;
}

Response get_index(const Call& call) { return file_response(call, base::data_path("web/app/index.html")); }
Response get_description(const Call& call) { return file_response(call, base::data_path("openapi.json")); }

Response get_static(const Call& call) {
  for (const std::string_view part : base::split(call.subject, '/')) {
    if (part.empty() || part.starts_with('.') || part.find('\0') != std::string_view::npos) {
      throw HttpError(404, "not_found", "There is no such file.");
    }
  }
  const bool is_library = call.subject.starts_with("katex/") || call.subject.starts_with("codemirror/");
  return file_response(call,
                       is_library ? base::data_path(call.subject) : base::data_path("web") / call.subject);
}

Response get_health(const Call& call) {
  find_setting(*call.read(), "instance").value();
  return json_response(json::object{{"status", "ok"}});
}

Response get_metrics(const Call& call) {
  Daemon& daemon = call.daemon;
  const Backlog backlog = measure_backlog(*call.read());
  const base::Millis waited = backlog.oldest ? base::now_millis() - *backlog.oldest : 0;
  std::string text;
  const auto add = [&](std::string_view name, std::string_view help, auto value) {
    text += metric_text(name, help, static_cast<double>(value));
  };
  add("judge_unjudged_submissions", "Submissions that are queued or running.", backlog.submissions);
  add("judge_running_submissions", "Submissions being judged now.", daemon.jobs.progress().running());
  add("judge_longest_wait_seconds", "The age of the oldest unjudged submission.", waited / 1000);
  add("judge_rejudge_jobs", "Jobs of rejudges still to do.", backlog.rejudges);
  add("judge_jobs_finished_total", "Jobs finished.", daemon.jobs.finished());
  add("judge_errors_total", "Jobs that ended as JE.", daemon.jobs.judge_errors());
  add("judge_disk_free_bytes", "Free space for the data folder.",
      fs::space(daemon.database.folder()).available);
  if (!daemon.stream.empty()) add("judge_broker_up", "Whether NATS answers.", daemon.broker_up.load());
  return {200, "text/plain; version=0.0.4; charset=utf-8", text + daemon.metrics.text()};
}

}  // namespace

Routes site_routes() {
  return {{"GET", "/", Access::anyone, get_index},
          {"GET", "/static/{path}", Access::anyone, get_static},
          {"GET", "/healthz", Access::anyone, get_health},
          {"GET", "/metrics", Access::anyone, get_metrics},
          {"GET", "/api/v1/openapi.json", Access::anyone, get_description}};
}

}  // namespace judge::server
