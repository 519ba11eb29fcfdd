// Stack traces, and the places in the source that messages name. jit/Locate.h turns the first into
// the second.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace cucc::runtime {

struct Place {
  /// The function's name, cut short if a template has made it very long.
  std::string shortFunction() const;

  std::string function;
  std::string file = {}; ///< Empty without line information.
  uint64_t line = 0;
};
/// A place, and then the calls that led to it.
using Places = std::vector<Place>;

/// " at FILE:LINE" for the first of `places` that has a line, or else nothing.
std::string atLine(const Places &places);

struct Trace {
  static Trace here();
  /// For a signal's handler: the calls that the signal interrupted.
  static Trace interrupted();

  auto operator<=>(const Trace &) const = default;

  std::array<void *, 24> returnAddresses{};
};

} // namespace cucc::runtime
