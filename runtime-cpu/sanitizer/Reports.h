// Composes findings, merges their repeats, and sends them to cucc-sanitizer.
#pragma once

#include "cucc/abi/checks.h"
#include "cucc/abi/objects.h"
#include "cucc/abi/sanitizer.h"
#include "runtime-cpu/jit/Locate.h"

#include <functional>

namespace cucc::runtime::sanitizer {

/// Returns the options that cucc-sanitizer passed. All checks are off in a process that it did not
/// start.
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
  /// Like mention(), but for a location that the finding blames. A race blames two locations.
  void blame(const std::string &role, const SourceLocations &locations);
  /// Like the overload above, but also names thread `rank` of the running block.
  void blame(const std::string &role, const SourceLocations &locations, uint32_t rank);

  Finding finding;

private:
  std::vector<std::string> sides;
};

/// Calls `fill` to write a report, headline first, unless its kind is off or it is a repeat. A
/// repeat has the same `first` and `second`, in either order.
void reportOnce(Kind kind, const void *first, const void *second,
                const std::function<void(Report &)> &fill);
/// Like reportOnce, but does not look for repeats. cucc-sanitizer merges them by their text.
void reportAlways(Kind kind, const std::function<void(Report &)> &fill);
/// Tells cucc-sanitizer that this process has loaded the runtime.
void sendStart();
/// Sends the counts of the repeats that reportOnce has held back.
void sendRepeats();
/// Whether a kernel's failure has been reported. Programs seldom free their memory after one, so
/// leaks are then not worth reporting.
bool hasReportedFailure();

} // namespace cucc::runtime::sanitizer
