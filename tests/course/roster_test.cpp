#include "judge/course/roster.hpp"

#include <gmock/gmock.h>

#include "judge/base/words.hpp"
#include "judge/course/gradebook.hpp"
#include "tests/course/refusal.hpp"

namespace judge::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string listed(std::string_view bytes) {
  std::string all;
  const Roster roster = parse_roster(bytes, "roster.csv");
  for (const Person& person : roster.people())
    all += person.id + "|" + person.name + "|" + person.section + "\n";
  return all;
}

std::string id_or_none(const Person* person) { return person != nullptr ? person->id : "none"; }

TEST(Csv, WritesBackWhatItRead) {
  for (const std::string& bytes :
       {std::string("a,b\n\"x, \"\"y\"\"\",\n\n1,2\n"),
        std::string("\xEF\xBB\xBF"
                    "a;b\r\n   x,y;1,5\r\n"),
        std::string("sep=;\r\na;b\r\n\xE9;2\r\n"),
        base::encode("a\tb\r\né\t\"two\nlines\"\r\n", base::Encoding::utf16le, true)}) {
    EXPECT_EQ(csv_bytes(parse_csv(bytes, "f")), bytes);
  }
}

TEST(Csv, RefusesWhatWouldLoseRows) {
  EXPECT_THAT(refusal([] { parse_csv("a,b\n\"x,1\ny,2\n", "f"); }), HasSubstr("f: row 2: a quote"));
  EXPECT_THAT(refusal([] { parse_csv("PK\x03\x04", "f"); }), HasSubstr("save the sheet as CSV"));
  EXPECT_EQ(parse_csv("a,b\n1,\"x\"", "f").cell(1, 1), "x");
}

TEST(Csv, KeepsFormulasAsText) {
  EXPECT_EQ(csv_text("=1+1"), "'=1+1");
  EXPECT_EQ(csv_text("\t@SUM(1)"), "' @SUM(1)");
  EXPECT_EQ(csv_text("a-b\nc"), "a-b c");
}

TEST(Roster, IsTheSameHoweverItWasSaved) {
  const std::string text = "ID,Name,Section\n01,\"Één, Student\",A\n02,Student Two,B\n";
  for (const std::string& bytes :
       {text, base::encode(text, base::Encoding::windows1252, false),
        base::encode(text, base::Encoding::utf16be, true), base::replace_all(text, "\n", "\r"),
        "Class list,,\n,,\n" + text + ",,\n",
        std::string("section ; NAME ; id\nA;Één, Student;01\nB; Student Two ;02"),
        std::string("ID, Name, Section\n01, \"Één, Student\", A\n02, Student Two, B\n")}) {
    EXPECT_EQ(listed(bytes), "01|Één, Student|A\n02|Student Two|B\n") << bytes;
  }
  EXPECT_EQ(listed("Last,First,ID\nMean,Student,1201.0\nMean,,\n```\n"), "1201|Student Mean|\n");
  EXPECT_EQ(listed("student01\nstudent02\n"), "student01||\nstudent02||\n");
  EXPECT_EQ(listed("Last Name,First Name,Username\nOne,Student,s1\n"), "s1|Student One|\n");
}

TEST(Roster, RefusesWhatWouldMixPeopleUp) {
  const auto told = [](const char* text) { return refusal([&] { parse_roster(text, "r"); }); };
  EXPECT_THAT(told("id,name\n1,A\n1,B\n"), HasSubstr("row 3: \"1\" is listed twice"));
  EXPECT_THAT(told("name,id\nOne, Student,1\nTwo,2\n"), HasSubstr("row 2: more cells than headings"));
  EXPECT_THAT(told("id,name\n1.2E+11,A\n"), HasSubstr("rounded"));
  EXPECT_THAT(told("x,y\n1,2\n"), HasSubstr("head a column"));
}

TEST(Roster, FindsOnlyWhomItIsSureOf) {
  const Roster roster = parse_roster(
      "id,name,email\n007,\"Één, Student\",s1@example.org\n8,Twin Student,\n9,Twin Student,\n", "r");
  for (const char* key : {"007", "7", "S1@example.org", "s1", "Student Één", "éénstudent"}) {
    EXPECT_EQ(id_or_none(roster.find(key)), "007") << key;
  }
  EXPECT_EQ(id_or_none(roster.find("Twin Student")), "none");
  EXPECT_EQ(id_or_none(roster.find("")), "none");
  EXPECT_EQ(id_or_none(roster.counterpart({.id = "8", .name = "Other", .keys = {participant_key("8")}})),
            "none");
  EXPECT_EQ(id_or_none(roster.counterpart({.id = "8", .name = "éénstudent", .keys = {canvas_key("8")}})),
            "007");
  EXPECT_EQ(id_or_none(roster.counterpart({.id = "9", .name = "studenttwin", .keys = {canvas_key("9")}})),
            "9");
}

constexpr std::string_view kCanvasExport =
    "\xEF\xBB\xBFStudent;ID;SIS Login ID;Section;Quiz (1);Maze (2);Current Score\r\n"
    ";;;;;Manual Posting;\r\n"
    "    Points Possible;;;;5,00;50,00;(read only)\r\n"
    "One, Student;11;s1;A;4,50;;90\r\n"
    "Two, Student;12;s2;A;;EX;\r\n"
    "Three, Student;13;s3;A;;7,00;\r\n";

TEST(Gradebook, FillsCanvasInItsOwnDialectAndScale) {
  Gradebook book(kCanvasExport, "export.csv");
  const auto notes = book.fill(book.column_for({.name = "maze"}, "Mouse"),
                               {{{.id = "s1"}, 87.5, 100},
                                {{.id = "12"}, 10, 100},
                                {{.id = "13"}, std::nullopt, 100},
                                {{.id = "99", .name = "threestudent", .keys = {canvas_key("99")}}, 5, 100}});
  EXPECT_EQ(book.bytes(), base::replace_all(std::string(kCanvasExport), "4,50;;", "4,50;43,75;"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("that of 99"), HasSubstr("scaled"), HasSubstr("excused")));
}

TEST(Gradebook, NeverGuessesAColumnOrARow) {
  Gradebook book(kCanvasExport, "export.csv");
  EXPECT_THAT(refusal([&] { book.column_for({.name = "tiles"}, "Tiles"); }),
              HasSubstr("are: \"Quiz (1)\", \"Maze (2)\""));
  EXPECT_EQ(book.column_for({.name = "maze", .gradebook_column = "Quiz"}, ""), 4);
  EXPECT_THAT(book.fill(5, {{{.id = "s1"}, 1, 50}, {{.id = "11"}, 2, 50}}),
              ElementsAre(HasSubstr("both fit row 4")));
  EXPECT_EQ(book.bytes(), kCanvasExport);
}

TEST(Gradebook, FillsMoodlesWorksheetByParticipant) {
  const std::string sheet =
      "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 5,Twin Student,x,,10.00\nParticipant "
      "6,Twin Student,y,,10.00\n";
  Gradebook book(sheet, "sheet.csv");
  book.fill(book.column_for({.name = "mouse"}, ""),
            {{{.id = "6", .name = "Twin Student", .keys = {participant_key("6")}}, 35, 100}});
  EXPECT_EQ(book.bytes(), base::replace_all(sheet, "y,,", "y,3.50,"));
}

TEST(Gradebook, FindsTheMaximumWhenColumnsWereMoved) {
  Gradebook book("ID,Maze,Student\n,50,Points Possible\n11,,Student One\n", "export.csv");
  book.fill(1, {{{.id = "11"}, 80, 100}});
  EXPECT_THAT(book.bytes(), HasSubstr("11,40.00,"));
}

TEST(Gradebook, DoesNotTakeAMoodleTeamForTheParticipantWithItsNumber) {
  Gradebook book("Identifier,Full name,Grade\nParticipant 5,Student One,\n", "sheet.csv");
  EXPECT_THAT(book.fill(2, {{{.id = "5", .name = "Team Red", .keys = {participant_key("5")}}, 80, 100}}),
              ElementsAre(HasSubstr("enter 80 by hand")));
}

TEST(Gradebook, FillsMoodlesExportByEmail) {
  const std::string sheet =
      "First name,Last name,ID number,Email address,Assignment: Maze (Real),Course total "
      "(Real)\nStudent,One,,s1@example.org,-,-\n";
  Gradebook book(sheet, "sheet.csv");
  book.fill(book.column_for({.name = "mouse"}, ""), {{{.id = "s1"}, 35, 100}});
  EXPECT_EQ(book.bytes(), base::replace_all(sheet, "-,-", "35.00,-"));
}

}  // namespace
}  // namespace judge::course
