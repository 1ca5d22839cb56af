// One student's extension or override, and the release of an assignment's hand grades.
#include <fmt/format.h>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/store/course_records.hpp"

namespace judge::server {
namespace {

// A new value, and what the record of changes says of it.
using Adjusted = std::pair<json::value, std::string>;

Response adjust_student(
    const Call& call, const char* kind,
    const std::function<Adjusted(const course::Assignment&, const course::TimeZone&)>& make) {
  call.write([&](Connection& db) {
    const User student = call.subject_user(db);
    if (student.role != Role::student)
      throw base::UserError(base::quote(student.name) + " is not a student.");
    const auto stored = call.course(db);
    const course::Assignment& assignment = call.assignment(*stored);
    const auto [value, sentence] = make(assignment, stored->course.zone);
    put_adjustment(db, {assignment.name, kind, student.name, value});
    record_change(db, {call.user.name, student.name, assignment.name + ": " + sentence});
  });
  return {204};
}

Response put_extension(const Call& call) {
  const json::value body = call.json_body();
  const base::Fields fields(body, kBody);
  fields.allow_only({"until", "note"});
  return adjust_student(
      call, kExtension, [&](const course::Assignment& assignment, const course::TimeZone& zone) {
        if (!assignment.due) throw base::UserError(assignment.name + " has no deadline to extend.");
        const course::Time until = course::extension_in(fields, "until", *assignment.due, zone);
        return Adjusted(body.at("until").is_number() ? body.at("until") : json::value(zone.format(until)),
                        base::trim(fmt::format("the deadline is extended to {}. {}", zone.format(until),
                                               fields.text("note"))));
      });
}

Response delete_extension(const Call& call) {
  return adjust_student(call, kExtension, [](const auto&, const auto&) {
    return Adjusted(nullptr, "the extension is taken back.");
  });
}

Response put_override(const Call& call) {
  const json::value body = call.json_body();
  const course::Override given = course::override_in({body, kBody});
  return adjust_student(call, kOverride, [&](const auto&, const auto&) {
    return Adjusted(body,
                    fmt::format("the grade is set to {}. {}", base::format_number(given.grade), given.note));
  });
}

Response delete_override(const Call& call) {
  return adjust_student(call, kOverride, [](const auto&, const auto&) {
    return Adjusted(nullptr, "the override is taken back.");
  });
}

Response set_release(const Call& call, bool released) {
  call.write([&](Connection& db) {
    const Adjustment release{call.assignment(*call.course(db)).name, kRelease, "", true};
    released ? put_adjustment(db, release) : drop_adjustment(db, release);
    record_change(db, {call.user.name, "",
                       release.assignment + (released ? ": the hand grades are released."
                                                      : ": the hand grades are held back.")});
  });
  return {204};
}

}  // namespace

Routes adjustment_routes() {
  return {{"PUT", "/api/v1/users/{name}/extension", Access::instructors, put_extension},
          {"DELETE", "/api/v1/users/{name}/extension", Access::instructors, delete_extension},
          {"PUT", "/api/v1/users/{name}/override", Access::instructors, put_override},
          {"DELETE", "/api/v1/users/{name}/override", Access::instructors, delete_override},
          {"PUT", "/api/v1/course/release", Access::instructors,
           [](const Call& call) { return set_release(call, true); }},
          {"DELETE", "/api/v1/course/release", Access::instructors,
           [](const Call& call) { return set_release(call, false); }}};
}

}  // namespace judge::server
