#include "runtime-cpu/sanitizer/Reports.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"

#include <fcntl.h>

namespace cucc::runtime::sanitizer {
namespace {

struct Repeats {
  SpinLock mutex;
  /// The findings reported so far, without their lines. Each one's count is the number of repeats
  /// that have not been sent.
  std::map<std::tuple<Kind, const void *, const void *>, Finding> findings;
  std::atomic<bool> anyFailure = false;
};

void send(const Finding &finding) {
  const File file(open(options().findingsFile.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  const std::string record = encode(finding) + '\0';
  if (std::cmp_not_equal(write(file.get(), record.data(), record.size()), record.size()) &&
      !finding.lines.empty())
    report("cannot pass a finding to cucc-sanitizer: %s", finding.lines.front().text.c_str());
}

Finding compose(Kind kind, const std::function<void(Report &)> &fill) {
  if (kind == kMisaligned || kind == kWildAddress || kind == kFault || kind == kDeadlock)
    immortal<Repeats>().anyFailure = true;
  Report report;
  report.finding.kind = kind;
  fill(report);
  send(report.finding);
  return report.finding;
}

bool isLibraryCode(const SourceLocation &location) {
  return location.file.empty() || location.file.starts_with("/usr/include/") ||
         location.file.find("/include/c++/") != std::string::npos ||
         location.file.find("/include/cccl/") != std::string::npos;
}

} // namespace

const Options &options() {
  static const Options &given = *[] {
    const char *text = secure_getenv(kOptionsVariable);
    return text ? new Options(decode<Options>(text)) : new Options();
  }();
  return given;
}

SourceLocations locationsOf(const checks::Site *site) {
  SourceLocations locations;
  for (const checks::Frame *frame = site ? site->frame : nullptr; frame; frame = frame->caller)
    locations.push_back({demangle(frame->function), frame->file, frame->line});
  return locations;
}

const char *nameOf(checks::Space space) {
  constexpr const char *kNames[] = {"__global__", "__shared__", "__local__", "__constant__"};
  return kNames[static_cast<size_t>(space)];
}

std::string describeAddress(const void *address, size_t accessBytes, const void *start,
                            size_t bytes, const std::string &what) {
  const ptrdiff_t offset = static_cast<const char *>(address) - static_cast<const char *>(start);
  const auto say = [&](ptrdiff_t distance, const char *relation) {
    return format("Address %p is %td bytes %s %s", address, distance, relation, what.c_str());
  };
  if (offset < 0)
    return say(-offset, "before");
  if (std::cmp_greater_equal(offset, bytes))
    return say(offset - bytes, "after");
  if (accessBytes <= bytes - offset)
    return say(offset, "into");
  return say(offset, "into") +
         format(", so the access ends %zu bytes after it", accessBytes - (bytes - offset));
}

std::string describe(const checks::Variable &variable) {
  const std::string_view symbol = variable.name;
  const std::string name = demangle(std::string(symbol.substr(0, symbol.find('.'))).c_str());
  if (name.empty())
    return format("%s of %zu bytes",
                  variable.space == checks::Space::Shared  ? "the dynamic shared memory"
                  : variable.space == checks::Space::Local ? "a local variable"
                                                           : "a constant or parameter",
                  variable.bytes);
  return format("the variable '%s' of %zu bytes", name.c_str() + (name.rfind(':') + 1),
                variable.bytes);
}

void Report::mention(const std::string &role, const SourceLocations &locations) {
  for (const SourceLocation &location : locations)
    finding.lines.push_back({(&location == locations.data() ? role : "    called from") + ' ' +
                                 location.shortFunction(),
                             location.file, location.file.empty() ? 0 : location.line});
}

void Report::blame(const std::string &role, const SourceLocations &locations) {
  if (locations.empty())
    return;
  const auto own = std::ranges::find_if_not(locations, isLibraryCode);
  const size_t line = finding.lines.size() + (own == locations.end() ? 0 : own - locations.begin());
  mention(role, locations);
  finding.lines[line].isToBlame = true;
  // The key uses a function's name only if its file and line are unknown, so that different
  // instantiations of a template count as repeats.
  std::string side;
  for (const SourceLocation &location : locations)
    side += (location.file.empty() ? location.function : location.file) +
            format(":%zu ", location.line);
  sides.insert(std::ranges::upper_bound(sides, side), side);
  finding.key.clear();
  for (const std::string &each : sides)
    finding.key += each + '|';
}

void Report::blame(const std::string &role, const SourceLocations &locations, uint32_t rank) {
  blame(role, locations);
  const Block &block = *Block::running();
  say(format("by thread %s in block %s of kernel %s", indexText(block.indexOf(rank)).c_str(),
             indexText(block.index).c_str(),
             SourceLocation{demangle(block.grid->kernel.record.name)}.shortFunction().c_str()));
}

void reportOnce(Kind kind, const void *first, const void *second,
                const std::function<void(Report &)> &fill) {
  if (!isOn(kind))
    return;
  Locked<Repeats> seen;
  const auto [entry, isNew] =
      seen->findings.try_emplace({kind, std::min(first, second), std::max(first, second)});
  Finding &repeats = entry->second;
  repeats.count = isNew ? 0 : repeats.count + 1;
  if (!isNew)
    return;
  seen.unlock();
  const Finding sent = compose(kind, fill);
  seen.lock();
  repeats = {kind, repeats.count, sent.key};
}

void reportAlways(Kind kind, const std::function<void(Report &)> &fill) {
  if (isOn(kind))
    compose(kind, fill);
}

bool hasReportedFailure() { return immortal<Repeats>().anyFailure; }

void sendStart() { send({}); }

void sendRepeats() {
  const Locked<Repeats> seen;
  for (const auto &[identity, repeats] : seen->findings)
    if (repeats.count && repeats.kind != kStarted)
      send(repeats);
}

} // namespace cucc::runtime::sanitizer
