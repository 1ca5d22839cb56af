// Routes a request to its handler. This is the one place that checks tokens and roles, turns failures into
// statuses, and logs and counts requests. docs/openapi.json describes the routes.
#pragma once

#include "judge/server/api/call.hpp"

namespace judge::server {

// `staff` is assistants and instructors, and `people` is they and students.
enum class Access { anyone, any_token, people, staff, instructors, workers };

struct Route {
  std::string method;
  std::string path;  // with at most one {placeholder}; {path} takes all the segments that are left
  Access access;
  Response (*handler)(const Call&);
};
using Routes = std::vector<Route>;

Routes site_routes();
Routes problem_routes();
Routes submission_routes();
Routes people_routes();
Routes sign_in_routes();
Routes pack_routes();
Routes practice_routes();
Routes scoreboard_routes();
Routes course_routes();
Routes adjustment_routes();
Routes grade_routes();
Routes hand_grade_routes();
Routes rejudge_routes();
Routes similarity_routes();
Routes worker_routes();

class Router {
 public:
  explicit Router(Daemon& daemon);
  Response answer(const Request& request) const;

 private:
  struct Trace {
    std::string route = "unknown";
    std::string user;
  };
  Response dispatch(const Request& request, Trace& trace) const;

  Daemon& daemon_;
  Routes routes_;
};

}  // namespace judge::server
