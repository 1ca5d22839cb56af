// Hand grading: points by a rubric, comments on source lines, and which submission to grade next.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/words.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/course/grade_table.hpp"
#include "judge/server/store/course_records.hpp"

namespace judge::server {
namespace {

constexpr std::uint64_t kMaxHandGradeBytes = 256 << 10;

const course::Assignment& hand_graded_assignment(const Call& call, const StoredCourse& stored) {
  const course::Assignment& assignment = call.assignment(stored);
  if (assignment.written_points <= 0)
    throw HttpError(409, "no_written_points",
                    assignment.name + R"( has no points to give by hand; give it "written" in the course.)");
  return assignment;
}

json::object sheet_to_json(const Call& call, const StoredCourse& stored, const course::Assignment& assignment,
                           const Entry& entry, const std::optional<HandGrade>& grade) {
  json::array rubric;
  for (const course::Criterion& criterion : assignment.rubric)
    rubric.push_back({{"name", criterion.name}, {"points", criterion.points}});
  json::object sheet =
      grade ? grade->details
            : json::object{{"points", json::object()}, {"comment", ""}, {"comments", json::array()}};
  const Id counted = stored.hand_graded_on(assignment.name, entry.user);
  sheet.insert({{"assignment", assignment.name},
                {"rubric", std::move(rubric)},
                {"released", stored.released.contains(assignment.name)},
                {"total", or_null(grade ? grade->total : std::nullopt)},
                {"counted_on", counted != 0 ? json::value(counted) : json::value()},
                {"graded_by", or_null(grade && call.by_staff() ? grade->grader : "")},
                {"graded_at", or_null(grade ? base::format_millis(grade->graded_at) : "")}});
  return sheet;
}

// Students get only what is finished and released, and their own team's.
Response get_hand_grades(const Call& call) {
  const auto db = call.read();
  const Entry entry = call.entry(*db);
  const auto stored = call.course(*db);
  json::array items;
  for (const course::Assignment& assignment : stored->course.assignments) {
    if (assignment.problem != entry.problem || assignment.written_points <= 0) continue;
    const std::optional<HandGrade> grade = find_hand_grade(*db, assignment.name, entry.id);
    const bool is_theirs = std::ranges::count(course::team_of(assignment, entry.user), call.user.name) > 0;
    if (call.by_staff() || (is_theirs && grade && grade->total && stored->released.contains(assignment.name)))
      items.push_back(sheet_to_json(call, *stored, assignment, entry, grade));
  }
  return json_response(json::object{{"items", std::move(items)}});
}

// None unless every criterion has its points.
std::optional<double> read_rubric_points(const base::Fields& given, const course::Assignment& assignment,
                                         json::object& points) {
  Words names(assignment.rubric.size());
  std::ranges::transform(assignment.rubric, names.begin(), &course::Criterion::name);
  given.allow_only(names);
  double total = 0;
  for (const auto& [name, most] : assignment.rubric) {
    const std::optional<double> earned = given.number(name);
    if (!earned) continue;
    if (*earned < 0 || *earned > most) given.fail(name, "must be from 0 to " + base::format_number(most));
    points[name] = *earned;
    total += *earned;
  }
  return points.size() == names.size() ? std::optional(std::min(total, assignment.written_points))
                                       : std::nullopt;
}

json::array read_line_comments(const base::Fields& fields) {
  json::array comments;
  for (const base::Fields& comment : fields.objects("comments")) {
    comment.allow_only({"file", "line", "text"});
    const double line = comment.number("line").value_or(0);
    if (line < 1 || line > 1e7 || line != std::floor(line))
      comment.fail("line", "must be a line's number, from 1");
    comments.push_back({{"file", comment.required_text("file")},
                        {"line", static_cast<int>(line)},
                        {"text", comment.required_text("text")}});
  }
  return comments;
}

// `seen` is when the sheet that the grader began from was saved, or "none".
void refuse_if_saved_since(const Call& call, const std::optional<HandGrade>& present) {
  const std::string seen = call.parameter("seen");
  if (seen.empty() || !present || seen == base::format_millis(present->graded_at)) return;
  throw HttpError(
      409, "outdated",
      present->grader +
          " has graded this since you opened it. Copy what you want to keep, then load the page again.");
}

Response put_hand_grades(const Call& call) {
  const json::value body =
      base::parse_json_with_unique_keys(call.request.read_body(kMaxHandGradeBytes), kBody);
  const base::Fields fields(body, kBody);
  fields.allow_only({"points", "comment", "comments"});
  call.write([&](Connection& db) {
    const Entry entry = call.entry(db);
    const auto stored = call.course(db);
    const course::Assignment& assignment = hand_graded_assignment(call, *stored);
    if (assignment.problem != entry.problem)
      throw base::UserError("This submission is not for " + assignment.name + ".");
    refuse_if_saved_since(call, find_hand_grade(db, assignment.name, entry.id));
    json::object points;
    const std::optional<double> total = read_rubric_points(fields.object("points"), assignment, points);
    put_hand_grade(db, {assignment.name,
                        entry.id,
                        total,
                        call.user.name,
                        base::now_millis(),
                        {{"points", points},
                         {"comment", fields.text("comment")},
                         {"comments", read_line_comments(fields)}}});
    record_change(db, {call.user.name, entry.user,
                       fmt::format("{}: submission {} is {}.", assignment.name, entry.id,
                                   total ? "given " + base::format_number(*total) + " by hand"
                                         : "partly graded by hand")});
  });
  return get_hand_grades(call);
}

struct GradingState {
  std::size_t graded = 0;
  std::size_t unjudged = 0;
  std::vector<Id> ungraded;  // of each team, the submission that counts; in order
};

// A hand grade on another submission than the one that counts still holds, but that team is offered again.
GradingState grading_state(const Call& call, const StoredCourse& stored,
                           const course::Assignment& assignment) {
  const auto db = call.read();
  StoredTerm term(*db, stored.course, call.daemon.marking());
  GradingState state;
  term.mark_class(assignment, students_of(stored), [&](const course::TeamMarks& marks) {
    if (!marks.choice) return;
    const course::Mark& mark = marks.members.front();
    const Id graded = stored.hand_graded_on(assignment.name, mark.student);
    if (!mark.raw) {
      ++state.unjudged;
    } else if (mark.written && (graded == 0 || graded == marks.counted().id)) {
      ++state.graded;
    } else {
      state.ungraded.push_back(marks.counted().id);
    }
  });
  std::ranges::sort(state.ungraded);
  return state;
}

Response get_grading(const Call& call) {
  const auto stored = call.course(*call.read());
  json::array items;
  for (const course::Assignment& assignment : stored->course.assignments) {
    if (assignment.written_points <= 0) continue;
    const GradingState state = grading_state(call, *stored, assignment);
    items.push_back({{"assignment", assignment.name},
                     {"graded", state.graded},
                     {"ungraded", state.ungraded.size()},
                     {"unjudged", state.unjudged},
                     {"released", stored->released.contains(assignment.name)}});
  }
  return json_response(json::object{{"items", std::move(items)}});
}

Response post_next_ungraded(const Call& call) {
  const auto stored = call.course(*call.read());
  const course::Assignment& assignment = hand_graded_assignment(call, *stored);
  std::vector<Id> ungraded = grading_state(call, *stored, assignment).ungraded;
  std::ranges::rotate(ungraded, std::ranges::upper_bound(ungraded, call.number("after", 0)));
  const auto next = std::ranges::find_if(ungraded, [&](Id one) {
    return call.daemon.grading_claims.claim(call.user.name, assignment.name, one);
  });
  return json_response({{"submission", next != ungraded.end() ? json::value(*next) : json::value()},
                        {"ungraded", ungraded.size()}});
}

}  // namespace

Routes hand_grade_routes() {
  return {{"GET", "/api/v1/submissions/{id}/hand-grades", Access::people, get_hand_grades},
          {"PUT", "/api/v1/submissions/{id}/hand-grades", Access::staff, put_hand_grades},
          {"GET", "/api/v1/grading", Access::staff, get_grading},
          {"POST", "/api/v1/grading/next", Access::staff, post_next_ungraded}};
}

}  // namespace judge::server
