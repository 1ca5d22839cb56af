// Markup that is safe by its type: text becomes Html only by being escaped. Every page is made of it.
#pragma once

#include <fmt/format.h>

#include <type_traits>

#include "judge/base/escape.hpp"

namespace judge::report {

class Html {
 public:
  Html() = default;
  // These escape the text.
  Html(std::string_view text) : markup_(base::escape_markup(text)) {}
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  // For markup that holds no user's text unescaped, such as our own stylesheets.
  static Html trusted(std::string markup) {
    Html made;
    made.markup_ = std::move(markup);
    return made;
  }

  const std::string& markup() const { return markup_; }
  bool empty() const { return markup_.empty(); }

  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }
  friend Html operator+(Html first, const Html& second) { return std::move(first += second); }

 private:
  std::string markup_;
};

template <class Value>
std::string markup_of(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return fmt::to_string(value);
  } else {
    return Html(value).markup();
  }
}

// Replaces each {} in `pattern`, which must be a literal, with a value: Html as it is, and text escaped.
template <class... Values>
Html html(fmt::format_string<std::conditional_t<true, std::string, Values>...> pattern,
          const Values&... values) {
  return Html::trusted(fmt::format(pattern, markup_of(values)...));
}

}  // namespace judge::report
