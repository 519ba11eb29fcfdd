#include "runtime-cpu/sanitizer/Reports.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"

#include <fcntl.h>

namespace cucc::runtime::sanitizer {
namespace {

struct Folded {
  SpinLock mutex;
  /// Each finding without its lines, counting the repeats that have not been sent.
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
    immortal<Folded>().anyFailure = true;
  Report report;
  report.finding.kind = kind;
  fill(report);
  send(report.finding);
  return report.finding;
}

bool isLibraryCode(const Place &place) {
  return place.file.empty() || place.file.starts_with("/usr/include/") ||
         place.file.find("/include/c++/") != std::string::npos ||
         place.file.find("/include/cccl/") != std::string::npos;
}

} // namespace

const Options &options() {
  static const Options &given = *[] {
    const char *text = secure_getenv(kOptionsVariable);
    return text ? new Options(decode<Options>(text)) : new Options();
  }();
  return given;
}

Places placesOf(const checks::Site *site) {
  Places places;
  for (const checks::Frame *frame = site ? site->frame : nullptr; frame; frame = frame->caller)
    places.push_back({demangle(frame->function), frame->file, frame->line});
  return places;
}

const char *nameOf(checks::Space space) {
  constexpr const char *kNames[] = {"__global__", "__shared__", "__local__", "__constant__"};
  return kNames[static_cast<size_t>(space)];
}

std::string describeAddress(const void *address, size_t accessBytes, const void *start,
                            size_t bytes, const std::string &what) {
  const ptrdiff_t offset = static_cast<const char *>(address) - static_cast<const char *>(start);
  const bool isBefore = offset < 0, isAfter = std::cmp_greater_equal(offset, bytes);
  std::string text = format("Address %p is %td bytes %s %s", address,
                            isBefore ? -offset : offset - ptrdiff_t(isAfter ? bytes : 0),
                            isBefore  ? "before"
                            : isAfter ? "after"
                                      : "into",
                            what.c_str());
  if (!isBefore && !isAfter && accessBytes > bytes - offset)
    text += format(", so the access ends %zu bytes after it", accessBytes - (bytes - offset));
  return text;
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

void Report::mention(const std::string &role, const Places &places) {
  for (const Place &place : places)
    finding.lines.push_back(
        {(&place == places.data() ? role : "    called from") + ' ' + place.shortFunction(),
         place.file, place.file.empty() ? 0 : place.line});
}

void Report::blame(const std::string &role, const Places &places) {
  if (places.empty())
    return;
  const auto own = std::ranges::find_if_not(places, isLibraryCode);
  const size_t line = finding.lines.size() + (own == places.end() ? 0 : own - places.begin());
  mention(role, places);
  finding.lines[line].isToBlame = true;
  // The instances of a template share their lines.
  std::string side;
  for (const Place &place : places)
    side += (place.file.empty() ? place.function : place.file) + format(":%zu ", place.line);
  sides.insert(std::ranges::upper_bound(sides, side), side);
  finding.key.clear();
  for (const std::string &each : sides)
    finding.key += each + '|';
}

void Report::sayThread(uint32_t rank) {
  const Block &block = *Block::running();
  say(format("by thread %s in block %s of kernel %s", triple(block.indexOf(rank)).c_str(),
             triple(block.index).c_str(),
             Place{demangle(block.grid->kernel.record.name)}.shortFunction().c_str()));
}

void reportOnce(Kind kind, const void *first, const void *second,
                const std::function<void(Report &)> &fill) {
  if (!isOn(kind))
    return;
  Folded &folded = immortal<Folded>();
  std::unique_lock lock(folded.mutex);
  const auto [entry, isNew] =
      folded.findings.try_emplace({kind, std::min(first, second), std::max(first, second)});
  Finding &repeats = entry->second;
  repeats.count = isNew ? 0 : repeats.count + 1;
  if (!isNew)
    return;
  lock.unlock();
  const Finding sent = compose(kind, fill);
  lock.lock();
  repeats = {kind, repeats.count, sent.key};
}

void reportAlways(Kind kind, const std::function<void(Report &)> &fill) {
  if (isOn(kind))
    compose(kind, fill);
}

bool hasReportedFailure() { return immortal<Folded>().anyFailure; }

void sendStart() { send({}); }

void sendRepeats() {
  Folded &folded = immortal<Folded>();
  const std::lock_guard lock(folded.mutex);
  for (const auto &[identity, repeats] : folded.findings)
    if (repeats.count && repeats.kind != kStarted)
      send(repeats);
}

} // namespace cucc::runtime::sanitizer
