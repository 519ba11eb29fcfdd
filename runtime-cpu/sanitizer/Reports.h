// Composes findings, merges their repeats, and sends them to cucc-sanitizer.
#pragma once

#include "cucc/abi/checks.h"
#include "cucc/abi/objects.h"
#include "cucc/abi/sanitizer.h"
#include "runtime-cpu/jit/Locate.h"

#include <functional>

namespace cucc::runtime::sanitizer {

/// No check is on unless cucc-sanitizer runs this process.
const Options &options();
inline bool isOn(Kind kind) { return options().checks & kRules[kind].checks; }

inline bool checksAddresses() { return options().checks & kMemcheck; }

SourceLocations locationsOf(const checks::Site *site);
const char *nameOf(checks::Space space);
/// Says where `address` lies relative to the object of `bytes` at `start`, which `what` names.
std::string describeAddress(const void *address, size_t accessBytes, const void *start,
                            size_t bytes, const std::string &what);
std::string describe(const checks::Variable &variable);

class Report {
public:
  void say(std::string text) { finding.lines.push_back({std::move(text)}); }
  /// Lists `locations`, innermost first, after words such as "allocated at".
  void mention(const std::string &role, const SourceLocations &locations);
  /// Does the same for the location that the finding blames. A race has two of those.
  void blame(const std::string &role, const SourceLocations &locations);
  /// Also names the thread of the running block that was there.
  void blame(const std::string &role, const SourceLocations &locations, uint32_t rank);

  Finding finding;

private:
  std::vector<std::string> sides;
};

/// Calls `fill` to write a report, headline first, unless its kind is off or it is a repeat. A
/// repeat has the same `first` and `second`, in either order.
void reportOnce(Kind kind, const void *first, const void *second,
                const std::function<void(Report &)> &fill);
/// Does the same without looking for repeats, which cucc-sanitizer then merges by their text.
void reportAlways(Kind kind, const std::function<void(Report &)> &fill);
/// Tells cucc-sanitizer that this process has loaded the runtime.
void sendStart();
/// Sends the counts of the repeats that reportOnce has held back.
void sendRepeats();
/// Whether a kernel has failed, after which programs seldom free their memory.
bool hasReportedFailure();

} // namespace cucc::runtime::sanitizer
