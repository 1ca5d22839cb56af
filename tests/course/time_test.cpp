#include "judge/course/time.hpp"

#include <gmock/gmock.h>

#include "tests/course/refusal.hpp"

namespace judge::course {
namespace {

using testing::HasSubstr;

TEST(Time, ReadsWhatPeopleAndSitesWrite) {
  const TimeZone zone("America/Los_Angeles");
  for (const char* text :
       {"2026-02-13 17:05", "2026-02-13T17:05:00", "2026-02-14T01:05:00Z", "2026-02-14T02:05:00.250+01:00",
        "2026-02-13 17:05:00 -0800", "2026-02-13-17-05-00", "2026/2/13 5:05 pm", "13.2.2026 17:05",
        "2/13/2026 5:05 PM", "13/02/2026 17:05", "Friday, 13 February 2026, 5:05 PM",
        "Feb 13th, 2026 at 5:05 p.m.", "2026-02-14 01:05 UTC"}) {
    EXPECT_EQ(zone.format(zone.submitted(text)), "2026-02-13 17:05:00 -08:00") << text;
  }
  EXPECT_EQ(zone.format(zone.submitted("2026-07-01 12:10 AM")), "2026-07-01 00:10:00 -07:00");
  EXPECT_EQ(zone.submitted("1970-01-01T00:01:00Z").time_since_epoch().count(), 60);
}

TEST(Time, ReadsDatesInOtherLanguages) {
  const TimeZone zone;
  for (const char* text :
       {"Dienstag, 3. März 2026, 17:05", "Dienstag, 3. Ma\u0308rz 2026 um 17:05 Uhr",
        "mardi 3 mars 2026, 17:05", "martes, 3 de marzo de 2026, 5:05 p.\u00a0m.",
        "terça-feira, 3 mar. 2026, 17:05", "martedì, 3 marzo 2026, 17:05", "dinsdag, 3 maart 2026, 17:05",
        "wtorek, 3 marca 2026, 17:05", "Úterý, 3. března 2026, 17.05", "вторник, 3 марта 2026, 17:05",
        "3 Mart 2026, Salı, 17:05", "2026. március 3., kedd, 17:05", "2026年03月3日 星期二 17:05",
        "2026年3月3日下午5:05", "2026년 3월 3일, 화요일, 오후 5:05", "Tuesday, 3 de March de 2026, 17:05"}) {
    EXPECT_EQ(zone.format(zone.submitted(text)), "2026-03-03 17:05:00 +00:00") << text;
  }
  EXPECT_EQ(zone.format(zone.deadline("mar. 10 févr. 2026")), "2026-02-10 23:59:59 +00:00");
  EXPECT_EQ(zone.format(zone.deadline("2 červen 2026")), "2026-06-02 23:59:59 +00:00");
  // Croatian's listopad is October, and Polish's is November. "jui" starts two French months.
  for (const char* text : {"utorak, 6. listopada 2026., 17:05", "6 jui 2026 17:05"})
    EXPECT_THAT(refusal([&] { zone.submitted(text); }), HasSubstr("not a date and time")) << text;
}

TEST(Time, ADeadlineAtTheEndOfADayLastsThroughItsLastMinute) {
  const TimeZone zone;
  EXPECT_EQ(zone.format(zone.deadline("2026-02-13")), "2026-02-13 23:59:59 +00:00");
  EXPECT_EQ(zone.format(zone.deadline("2026-02-13 23:59")), "2026-02-13 23:59:59 +00:00");
  EXPECT_EQ(zone.format(zone.deadline("2026-02-13 17:00")), "2026-02-13 17:00:00 +00:00");
  EXPECT_EQ(zone.format(zone.deadline("2026-02-13 24:00")), "2026-02-14 00:00:00 +00:00");
}

TEST(Time, ARepeatedHourIsReadInTheStudentsFavour) {
  const TimeZone zone("Europe/Berlin");
  EXPECT_EQ(zone.format(zone.submitted("2026-10-25 02:30")), "2026-10-25 02:30:00 +02:00");
  EXPECT_EQ(zone.format(zone.deadline("2026-10-25 02:30")), "2026-10-25 02:30:00 +01:00");
}

TEST(Time, RefusesWhatItWouldHaveToGuess) {
  const auto told = [](const char* text) { return refusal([&] { TimeZone().submitted(text); }); };
  EXPECT_THAT(told("02/03/2026 10:00"), HasSubstr("day first or month first"));
  EXPECT_THAT(told("2026-02-30 10:00"), HasSubstr("not in the calendar"));
  EXPECT_THAT(told("2026-02-03"), HasSubstr("no time of day"));
  EXPECT_THAT(told("2/13/26 10:00"), HasSubstr("four digits"));
  EXPECT_THAT(told("2026-02-03 10:00 PST"), HasSubstr("not a date and time"));
  EXPECT_THAT(told(""), HasSubstr("not a date and time"));
  EXPECT_THAT(refusal([] { TimeZone("Mars/Olympus").name(); }), HasSubstr("not a time zone"));
}

}  // namespace
}  // namespace judge::course
