// The file that CUCC_PROFILE=NAME.json writes, in the Trace Event format. It is written as it
// grows, so a long run needs no more memory than a short one.
#pragma once

#include "runtime-cpu/profile/Profile.h"
#include "runtime-cpu/support/Mapping.h"

#include <set>

namespace cucc::runtime {

class Timeline {
public:
  /// Opens the file. If it cannot be written, reports why and refuses with
  /// cudaErrorInitializationError.
  explicit Timeline(std::string path);
  ~Timeline();

  void add(const Activity &activity, Track track, Nanoseconds start, Nanoseconds time,
           bool mayOverlap);
  void name(Track track, const std::string &name);

private:
  void addEvent(char phase, Track track, const std::string &members);
  void flush();

  std::string path, pending;
  File file;
  std::set<uint64_t> namedStreams;
  uint64_t overlapping = 0;
};

} // namespace cucc::runtime
