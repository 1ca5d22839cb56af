// Moments as people and course sites write them, in the course's time zone.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace judge::course {

using Time = std::chrono::sys_seconds;

class TimeZone {
 public:
  TimeZone() = default;  // UTC
  // By its name in the time-zone database: "Europe/Berlin". Throws UserError.
  explicit TimeZone(std::string name);

  const std::string& name() const { return name_; }

  // Reads "2026-02-10 17:00", ISO 8601 with an offset, "2026-02-10-17-00-05", "10.2.2026 17:00" and "Tuesday,
  // 10 February 2026, 5:00 PM", the last in the languages of date_words.cpp too. Throws UserError, also where
  // day and month could be swapped. A time that the clocks showed twice is read in the student's favour:
  // here, as the earlier moment.
  Time submitted(std::string_view text) const;
  // The same, but a time shown twice is read as the later moment. A bare date, or 23:59,
  // lasts to the end of that day.
  Time deadline(std::string_view text) const;

  // As submitted, but a bare date is the start of that day.
  Time opening(std::string_view text) const;

  // "2026-02-10 17:00:05 -08:00", which the readers above take back.
  std::string format(Time time) const;

  // The local clock's reading, in seconds. In differences between such readings every day has 24 hours.
  std::chrono::seconds on_clock(Time time) const;
  // The moment at which the local clock reads `by` more than it does at `time`.
  Time later_on_clock(Time time, std::chrono::seconds by) const;

 private:
  std::string name_ = "UTC";
};

// With its two largest units: "2 d 3 h", "5 min 10 s".
std::string format_span(std::chrono::seconds span);

}  // namespace judge::course
