#include "runtime-cpu/profile/Totals.h"

#include "runtime-cpu/profile/ShortNames.h"
#include "runtime-cpu/support/Error.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ranges>
#include <utility>

namespace cucc::runtime {

static double milliseconds(Nanoseconds time) { return double(time) / kMillisecond; }

static std::string describe(const Activity &activity, std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return activity.block.x ? name + ", block " + textOf(activity.block) : name;
}

void Totals::add(const Activity &activity, Nanoseconds time) {
  const auto [found, isNew] = rows.try_emplace(
      {activity.kind, activity.name, textOf(activity.block), activity.engines & Activity::kChecked},
      Row{activity});
  Row &row = found->second;
  ++row.calls;
  row.time += time;
  if (isNew)
    return;
  row.sum.engines |= activity.engines;
  row.sum.note = activity.note;
  row.sum.bytes += activity.bytes;
}

void Totals::noteUnfinished(const Activity &activity, Nanoseconds time) {
  unfinished.push_back({activity, 1, time});
}

void Totals::print(Nanoseconds elapsed, int signal) const {
  std::vector<const Row *> sorted;
  std::set<std::string> names;
  std::map<std::pair<Activity::Kind, unsigned>, Nanoseconds> byKind;
  for (const Row &row : std::views::values(rows)) {
    sorted.push_back(&row);
    names.insert(row.sum.name);
    // Ranges and marks only label time that other rows account for.
    if (row.sum.kind < Activity::Range)
      byKind[{row.sum.kind, row.sum.engines}] += row.time;
  }
  std::ranges::sort(sorted, std::greater(), &Row::time);
  const std::map<std::string, std::string> shortNames = shortenNames(names);

  // The program may have left a line unfinished.
  std::string text =
      format("\ncucc: profile of %.3f ms\n%12s %8s %12s  %-13s %-11s %s\n", milliseconds(elapsed),
             "Total ms", "Calls", "Average ms", "Kind", "Engine", "Name");
  for (const Row *row : sorted) {
    const Activity &sum = row->sum;
    text += format("%12.3f %8zu %12.4f  %-13s %-11s %s", milliseconds(row->time), row->calls,
                   milliseconds(row->time) / row->calls, nameOf(sum.kind), engineNames(sum.engines),
                   describe(sum, shortNames.at(sum.name)).c_str());
    if (sum.bytes)
      text += format(", %zu bytes at %.2f GB/s", sum.bytes, double(sum.bytes) / row->time);
    text += (sum.note.empty() ? "" : ": ") + sum.note + '\n';
  }
  for (const char *separator = "cucc: in all, in ms: "; const auto &[key, time] : byKind)
    text += format("%s%s%s%s %.3f", std::exchange(separator, ", "), nameOf(key.first),
                   key.second ? " " : "", engineNames(key.second), milliseconds(time));
  text += '\n';
  if (signal)
    text += format("cucc: ended by SIG%s\n", sigabbrev_np(signal));
  for (const Row &row : unfinished)
    text += format("cucc: still running after %.3f ms: %s %s\n", milliseconds(row.time),
                   nameOf(row.sum.kind), describe(row.sum, shortNames.at(row.sum.name)).c_str());
  // The code that a signal has interrupted may hold the lock of `stderr`.
  if (signal)
    dprintf(STDERR_FILENO, "%s", text.c_str());
  else
    fputs(text.c_str(), stderr);
}

} // namespace cucc::runtime
