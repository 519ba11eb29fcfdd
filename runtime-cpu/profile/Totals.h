// The table that CUCC_PROFILE=1 prints.
#pragma once

#include "runtime-cpu/profile/Profile.h"

#include <map>
#include <tuple>

namespace cucc::runtime {

class Totals {
public:
  void add(const Activity &activity, Nanoseconds time);
  /// Prints to stderr, with the longest total first.
  void print(Nanoseconds elapsed) const;

private:
  struct Row {
    Activity sum;
    uint64_t calls = 0;
    Nanoseconds time = 0;
  };

  std::map<std::tuple<Activity::Kind, std::string, std::string>, Row> rows;
};

} // namespace cucc::runtime
