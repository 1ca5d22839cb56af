#include "judge/course/people_table.hpp"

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
    EXPECT_EQ(with_changed_cells(bytes, parse_csv(bytes, "f"), {}), bytes);
  }
}

TEST(Csv, ChangesOnlyTheCellsThatItIsGiven) {
  const auto changed = [](const std::string& bytes, const CellChanges& changes, const char* encoding = "") {
    return with_changed_cells(bytes, parse_csv(bytes, "f", base::NamedEncoding(encoding)), changes);
  };
  EXPECT_EQ(changed("\"a\",\"b\"\r\n\"x,\r\ny\",\"\"\n\n\"\x8D\xC3\xA9\", \"old\"\r5\"6,",
                    {{1, {{1, "1,5"}}}, {3, {{1, "2"}}}, {4, {{1, "3"}}}}),
            "\"a\",\"b\"\r\n\"x,\r\ny\",\"1,5\"\n\n\"\x8D\xC3\xA9\",2\r5\"6,3");
  EXPECT_EQ(changed("sep=;\na;b;c;d\nx\n", {{1, {{2, "1"}, {3, "2"}}}}), "sep=;\na;b;c;d\nx;;1;2\n");
  // In UTF-16, a letter of each row holds the byte of a line end or of a tab.
  for (const auto order : {base::Encoding::utf16le, base::Encoding::utf16be}) {
    EXPECT_EQ(changed(base::encode("上\tb\r\n三\t\r\n", order, true), {{1, {{1, "7"}}}}),
              base::encode("上\tb\r\n三\t7\r\n", order, true));
  }
  EXPECT_THAT(refusal([&] { changed("a|b\n\x83\x7C|\n", {{1, {{1, "7"}}}}, "CP932"); }),
              HasSubstr("save it as UTF-8"));
}

TEST(Csv, ReadsNumbersWithEitherMark) {
  for (const char* cell : {"1250.5", "1250,50", "1,250.50", "1.250,5"})
    EXPECT_EQ(csv_number(cell), 1250.5) << cell;
  for (const char* cell : {"1.250.5", "1,25.5", "", "x"}) EXPECT_EQ(csv_number(cell), std::nullopt) << cell;
}

TEST(Csv, ANulDoesNotCutAMessage) {
  EXPECT_THAT(refusal([] { parse_csv("a,b\n", "f").fail(0, std::string("x\0y is wrong", 12)); }),
              HasSubstr("x\\x00y is wrong"));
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

TEST(Roster, MatchesEitherUnicodeForm) {
  const Roster roster = parse_roster("id,name\nnoe\u0308l,İpek Åberg\nÖz,김하나\n", "r");
  for (const char* key : {"noël", "NOËL", "noe\u0308l", "I\u0307pek A\u030Aberg"})
    EXPECT_EQ(id_or_none(roster.find(key)), "noe\u0308l") << key;
  for (const char* key : {"o\u0308z", "\u1100\u1175\u11B7\u1112\u1161\u1102\u1161"})
    EXPECT_EQ(id_or_none(roster.find(key)), "Öz") << key;
  EXPECT_THAT(refusal([] { parse_roster("id,name\nnoël,A\nnoe\u0308l,B\n", "r"); }),
              HasSubstr("listed twice"));
}

TEST(Roster, ReadsGitHubClassroom) {
  const std::string headings = "identifier,github_username,github_id,name,group_name\n";
  const Roster roster = parse_roster(
      headings +
          "s01,Red-Fox,501,,owls\nt01,,,,\n\"Two, Student\",hen,502,Nick,owls\ns3@example.org,m0use,503,,\n",
      "r");
  for (const auto& [key, id] : std::map<std::string, std::string>{{"red-fox", "s01"},
                                                                  {"t01", "t01"},
                                                                  {"hen", "Two, Student"},
                                                                  {"Student Two", "Two, Student"},
                                                                  {"Nick", "none"},
                                                                  {"s3", "s3@example.org"},
                                                                  {"m0use", "s3@example.org"},
                                                                  {"501", "none"}}) {
    EXPECT_EQ(id_or_none(roster.find(key)), id) << key;
  }
  EXPECT_EQ(roster.find("hen")->team, "owls");
  EXPECT_EQ(id_or_none(parse_roster("Name,GitHub\nStudent One,fox\n", "r").find("fox")), "Student One");
  EXPECT_THAT(refusal([&] { parse_roster(headings + "fox,hen,1,,\nowl,fox,2,,\n", "r"); }),
              HasSubstr("row 3: the GitHub username \"fox\""));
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

TEST(Table, SaysWhenAHeadingIsRepeated) {
  const PeopleTable table = parse_people_table("ID,Points,points\ns1,1,2\n", "scores.csv");
  EXPECT_THAT(table.repeated_heading(1), ElementsAre(HasSubstr("several columns are headed \"Points\"")));
  EXPECT_THAT(table.repeated_heading(0), testing::IsEmpty());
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

TEST(Gradebook, SaysWhenItCannotScale) {
  const auto told = [](const std::string& most, std::optional<double> out_of, const std::string& held = "") {
    Gradebook book("Student,ID,Maze\nPoints Possible,," + most + "\nStudent One,11," + held + "\n",
                   "export.csv");
    const Words notes = book.fill(2, {{{.id = "11"}, 8, out_of}});
    return base::join(notes, "\n") + book.bytes().substr(book.bytes().rfind(','));
  };
  EXPECT_EQ(told("10", 10), ",8.00\n");
  EXPECT_THAT(told("\"1,000.00\"", 10), testing::EndsWith(",800.00\n"));
  EXPECT_THAT(told("\"1,000\"", 10), testing::EndsWith(",800.00\n"));
  for (const char* most : {"", "0", "ten", "10 pts"})
    EXPECT_THAT(told(most, 10),
                testing::AllOf(HasSubstr("maximum cannot be read"), testing::EndsWith(",8.00\n")))
        << most;
  EXPECT_THAT(told("10", std::nullopt), HasSubstr("the grades have no maximum"));
  EXPECT_THAT(told("10", 10, "B+"),
              testing::AllOf(HasSubstr("may use a scale"), HasSubstr("had B+, and now has 8")));
}

TEST(Gradebook, LeavesAScaleAsItIs) {
  for (const char* sheet : {"Identifier,Grade,Scale\nParticipant 5,Good,\"Poor\nGood\"\n",
                            "Identifiant,Note,Autre\nParticipant5,,\"Poor\r\nGood\"\n"}) {
    Gradebook book(sheet, "sheet.csv");
    EXPECT_THAT(book.fill(1, {{{.id = "5", .keys = {participant_key("5")}}, 80, 100}}),
                ElementsAre(HasSubstr("uses a scale (Poor, Good)")));
    EXPECT_EQ(book.bytes(), sheet);
  }
}

TEST(Gradebook, KnowsMoodlesWorksheetByItsShape) {
  const std::string sheet =
      "A,B,C,D,E,Workflow,F,G (x),Text,G (y)\nUczestnik 5,Student One,s,,\"20,00\",w,Tak,\"10 lutego 2026, "
      "17:00\",,-\n";
  Gradebook book(sheet, "sheet.csv");
  book.fill(book.column_for({.name = "mouse"}, ""),
            {{{.id = "5", .name = "Student One", .keys = {participant_key("5")}}, 50, 100}});
  EXPECT_EQ(book.bytes(), base::replace_all(sheet, "s,,", "s,\"10,00\","));
  EXPECT_TRUE(parse_people_table(sheet + "Total,,,7\n", "f").worksheet);
  EXPECT_FALSE(parse_people_table("ID,B,C,D,E,F,Quiz (1),Quiz (2)\ns1,a,b,1,1,1,-,-\n", "f").worksheet);
  EXPECT_FALSE(parse_people_table("ID,B,C,D,E,F,Quiz (1),Quiz (2)\ns1,a,b,1,1,1,7.5,-\n", "f").worksheet);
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
