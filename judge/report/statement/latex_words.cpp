#include "judge/report/statement/latex_words.hpp"

#include <algorithm>
#include <array>

#include "judge/base/words.hpp"

namespace judge::report {
namespace {

// A table is names and meanings in turn, with a space between.
std::string_view meaning_in(std::string_view table, std::string_view name) {
  const std::vector<std::string_view> words = base::split(table, ' ');
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
    if (words[i] == name) return words[i + 1];
  }
  return {};
}

}  // namespace

std::string_view latex_symbol(std::string_view command) {
  if (command == " " || command == "\n") return " ";
  return meaning_in(
      "% % & & _ _ # # $ $ { { } } , \u202f ; \u2005 : \u2005 quad \u2003 qquad \u2003\u2003 ldots … dots … "
      "textellipsis … "
      "textbackslash \\ textasciitilde ~ textasciicircum ^ textunderscore _ textbar | textless < textgreater "
      "> "
      "textquotesingle ' textquotedbl \" textendash – textemdash — textdegree ° textbullet • copyright © "
      "textregistered ® texttrademark ™ S § P ¶ dag † pounds £ euro € LaTeX LaTeX TeX TeX ss ß o ø O Ø aa å "
      "AA Å "
      "ae æ AE Æ oe œ OE Œ l ł L Ł i i j j guillemotleft « guillemotright » glqq „ grqq “ slash / "
      "textvisiblespace ␣",
      command);
}

std::string_view latex_accent(std::string_view command) {
  return meaning_in(
      "` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b v \u030c c "
      "\u0327 k \u0328",
      command);
}

std::string_view latex_style(std::string_view command) {
  return meaning_in(
      "textbf strong textit em emph em textsl em texttt code t code underline u uline u sout s textsc span "
      "textsuperscript sup textsubscript sub paragraph strong",
      command);
}

std::string_view latex_declaration(std::string_view command) {
  return meaning_in(
      "bf strong bfseries strong it em itshape em em em sl em tt code ttfamily code tiny small scriptsize "
      "small "
      "footnotesize small small small large big Large big LARGE big huge big Huge big",
      command);
}

std::string_view latex_block(std::string_view command) {
  return meaning_in("section h2 subsection h3 subsubsection h3 caption figcaption centerline p", command);
}

int latex_unshown_arguments(std::string_view command) {
  return base::parse_integer<int>(
             meaning_in(
                 "problemname 1 vspace 1 hspace 1 label 1 cline 1 cmidrule 1 color 1 textcolor 1 colorbox 1 "
                 "cellcolor 1 rowcolor 1 setlength 2 addtolength 2 setcounter 2 rule 2 phantom 1 usepackage "
                 "1 documentclass 1 "
                 "graphicspath 1 lstset 1 captionsetup 1 captionof 1 parbox 1 raisebox 1 scalebox 1 "
                 "resizebox 2 selectlanguage 1 "
                 "pagestyle 1 thispagestyle 1 end 1 multicolumn 2 multirow 2",
                 command))
      .value_or(0);
}

std::pair<std::string_view, std::string_view> latex_ligature(std::string_view text) {
  using Ligature = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Ligature, 9> ligatures{{{"---", "—"},
                                               {"--", "–"},
                                               {"``", "“"},
                                               {"''", "”"},
                                               {"`", "‘"},
                                               {"'", "’"},
                                               {"<<", "«"},
                                               {">>", "»"},
                                               {"~", "\u00a0"}}};
  const auto* found =
      std::ranges::find_if(ligatures, [&](const Ligature& one) { return text.starts_with(one.first); });
  return found != ligatures.end() ? *found : Ligature();
}

}  // namespace judge::report
