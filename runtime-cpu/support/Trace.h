// Stack traces, and the source locations that messages name. jit/Locate.h converts a trace to
// source locations.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace cucc::runtime {

struct SourceLocation {
  /// The function's name, cut short if a template has made it very long.
  std::string shortFunction() const;

  std::string function;
  std::string file = {}; ///< Empty without line information.
  uint64_t line = 0;
};
/// A location, followed by the calls that led to it.
using SourceLocations = std::vector<SourceLocation>;

/// Returns " at FILE:LINE" for the first of `locations` that has a line, or else an empty string.
std::string atLine(const SourceLocations &locations);

struct Trace {
  static Trace here();
  /// In a signal handler, returns the calls that the signal interrupted.
  static Trace interrupted();

  auto operator<=>(const Trace &) const = default;

  std::array<void *, 24> returnAddresses{};
};

} // namespace cucc::runtime
