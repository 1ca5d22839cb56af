#include "judge/course/date_words.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "judge/base/words.hpp"

namespace judge::course {
namespace {

struct DateLanguage {
  std::string_view months;  // in order; a slash parts the forms of one, unless one form starts the other
  std::string_view weekdays;
};

constexpr std::array kDateLanguages{
    // English
    DateLanguage{"january february march april may june july august september october november december",
                 "monday tuesday wednesday thursday friday saturday sunday"},
    // Catalan
    DateLanguage{"gener febrer març abril maig juny juliol agost setembre octubre novembre desembre",
                 "dilluns dimarts dimecres dijous divendres dissabte diumenge"},
    // Czech
    DateLanguage{"leden/ledna února březen/března duben/dubna květen/května červen/června červenec/července "
                 "srpen/srpna září říjen/října listopadu prosinec/prosince",
                 "pondělí úterý středa čtvrtek pátek sobota neděle"},
    // Danish and Norwegian
    DateLanguage{"januar februar marts/mars april maj/mai juni juli august september oktober november "
                 "december/desember",
                 "mandag tirsdag onsdag torsdag fredag lørdag søndag"},
    // Dutch
    DateLanguage{
        "januari februari maart/mrt april mei juni juli augustus september oktober november december",
        "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag"},
    // Finnish
    DateLanguage{"tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta "
                 "syyskuuta lokakuuta marraskuuta joulukuuta",
                 "maanantaina tiistaina keskiviikkona torstaina perjantaina lauantaina sunnuntaina"},
    // French
    DateLanguage{"janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
                 "lundi mardi mercredi jeudi vendredi samedi dimanche"},
    // German
    DateLanguage{
        "januar/jänner februar märz/mrz april mai juni juli august september oktober november dezember",
        "montag dienstag mittwoch donnerstag freitag samstag sonntag"},
    // Hungarian
    DateLanguage{
        "január február március április május június július augusztus szeptember október november december",
        "hétfő kedd szerda csütörtök péntek szombat vasárnap"},
    // Italian
    DateLanguage{
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "lunedì martedì mercoledì giovedì venerdì sabato domenica"},
    // Polish
    DateLanguage{"styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maja czerwiec/czerwca "
                 "lipiec/lipca sierpień/sierpnia wrzesień/września października listopada grudzień/grudnia",
                 "poniedziałek wtorek środa czwartek piątek sobota niedziela"},
    // Portuguese
    DateLanguage{"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
                 "segunda terça quarta quinta sexta feira sábado domingo"},
    // Russian
    DateLanguage{"январь/января февраль/февраля марта апрель/апреля май/мая июнь/июня июль/июля августа "
                 "сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря",
                 ""},
    // Spanish
    DateLanguage{
        "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
        "lunes martes miércoles jueves viernes sábado domingo"},
    // Swedish
    DateLanguage{"januari februari mars april maj juni juli augusti september oktober november december",
                 "måndag tisdag onsdag torsdag fredag lördag söndag"},
    // Turkish
    DateLanguage{"ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
                 "pazartesi salı çarşamba perşembe cuma cumartesi pazar"},
    // Ukrainian
    DateLanguage{"січень/січня лютий/лютого березень/березня квітень/квітня травень/травня червень/червня "
                 "липень/липня серпень/серпня вересень/вересня жовтень/жовтня листопада грудень/грудня",
                 ""},
};

// These count in every language, because a site that lacks a language's locale puts English names among them.
constexpr std::string_view kJoiningWords =
    "t at st nd rd th um uhr à h de del d a las às alle ore om uur kl klo den r";

// The places, from 1, of the names that the word is, or else of those that it starts.
std::set<int> places_of_word(std::string_view names, const std::string& word) {
  std::set<int> whole;
  std::set<int> started;
  int place = 0;
  for (const std::string_view name : base::split(names, ' ')) {
    ++place;
    for (const std::string_view form : base::split(name, '/')) {
      if (form == word) whole.insert(place);
      if (word.size() >= 3 && form.starts_with(word)) started.insert(place);
    }
  }
  return whole.empty() ? started : whole;
}

std::optional<int> month_in(const DateLanguage& language, const Words& words) {
  static const Words joining = base::words_of(kJoiningWords);
  int month = 0;
  for (const std::string& word : words) {
    const std::set<int> months = places_of_word(language.months, word);
    const bool is_latin = std::ranges::any_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
    if (months.size() == 1) {
      month = *months.begin();  // the last counts, since "mar." before a date is a weekday in some languages
    } else if (is_latin && places_of_word(language.weekdays, word).empty() &&
               std::ranges::count(joining, word) == 0) {
      return std::nullopt;
    }
  }
  return month;
}

}  // namespace

std::optional<int> month_named_by(const Words& words) {
  std::set<int> months;
  for (const DateLanguage& language : kDateLanguages) {
    if (const auto month = month_in(language, words)) months.insert(*month);
  }
  if (months.size() > 1) months.erase(0);
  return months.size() == 1 ? std::optional(*months.begin()) : std::nullopt;
}

}  // namespace judge::course
