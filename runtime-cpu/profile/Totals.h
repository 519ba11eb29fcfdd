// The table that CUCC_PROFILE=1 prints.
#pragma once

#include "runtime-cpu/profile/Profile.h"

#include <map>
#include <tuple>

namespace cucc::runtime {

class Totals {
public:
  void add(const Activity &activity, Nanoseconds time);
  /// Names an activity below the table, as one that has run for `time` and has not ended.
  void noteUnfinished(const Activity &activity, Nanoseconds time);
  /// Prints to stderr, with the longest total first. `signal` is the one that is ending the
  /// process, or 0.
  void print(Nanoseconds elapsed, int signal) const;

private:
  struct Row {
    Activity sum;
    uint64_t calls = 0;
    Nanoseconds time = 0;
  };

  /// The last part of a key is whether the row is for checked code.
  std::map<std::tuple<Activity::Kind, std::string, std::string, bool>, Row> rows;
  std::vector<Row> unfinished;
};

} // namespace cucc::runtime
