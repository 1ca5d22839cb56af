// Joins lambdas into one visitor for std::visit, with a lambda for each alternative.
#pragma once

namespace judge::base {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace judge::base
