// Words findings, folds their repeats, and sends them to cucc-sanitizer.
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

Places placesOf(const checks::Site *site);
const char *nameOf(checks::Space space);
/// Where `address` lies with respect to the `bytes` at `start`, which are `what`.
std::string describeAddress(const void *address, size_t accessBytes, const void *start,
                            size_t bytes, const std::string &what);
std::string describe(const checks::Variable &variable);

class Report {
public:
  void say(std::string text) { finding.lines.push_back({std::move(text)}); }
  /// Lists `places`, innermost first, after words such as "allocated at".
  void mention(const std::string &role, const Places &places);
  /// The same for the place of the finding, or of one side of it.
  void blame(const std::string &role, const Places &places);
  /// Names a thread of the running block.
  void sayThread(uint32_t rank);

  Finding finding;

private:
  std::vector<std::string> sides;
};

/// Has `fill` write a report, headline first, unless the kind is off or this is a repeat: one
/// with the same `first` and `second`, in either order.
void reportOnce(Kind kind, const void *first, const void *second,
                const std::function<void(Report &)> &fill);
/// For a finding that only cucc-sanitizer can tell from its repeats.
void reportAlways(Kind kind, const std::function<void(Report &)> &fill);
/// Tells cucc-sanitizer that this process has loaded the runtime.
void sendStart();
/// Sends the counts of the repeats that reportOnce has held back.
void sendRepeats();
/// Whether a kernel has failed, after which programs seldom free their memory.
bool hasReportedFailure();

} // namespace cucc::runtime::sanitizer
