// What statements in Markdown and in LaTeX have alike: pictures, links, maths, footnotes and places for
// samples.
#pragma once

#include <string>
#include <vector>

#include "judge/base/aliases.hpp"
#include "judge/report/markup.hpp"

namespace judge::report {

class StatementParts {
 public:
  StatementParts(fs::path folder, std::size_t samples) : folder_(std::move(folder)), samples_(samples) {}

  // The file of that name below the statement's folder; empty if there is none.
  fs::path file(const std::string& name) const;

  // The picture, whose ending may be left out; a link, if it is a PDF; or a note that it cannot be shown.
  // `share` is its part of the page's width, or 0.
  Html picture(const std::string& name, double share = 0, const Html& description = {});

  // The places of the next sample, and of all that are left.
  Html next_sample();
  Html remaining_samples();

  // Adds a footnote, and returns its mark.
  Html footnote(Html text);
  Html footnotes() const;

 private:
  std::string picture_url(const std::string& name);

  fs::path folder_;
  std::size_t samples_;
  std::size_t placed_ = 0;
  std::uintmax_t picture_bytes_ = 0;
  std::vector<Html> footnotes_;
};

// Whether it leads to the web or to mail. No other link is kept.
bool is_safe_link(const std::string& address);

}  // namespace judge::report
