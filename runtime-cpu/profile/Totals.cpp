#include "runtime-cpu/profile/Totals.h"

#include "runtime-cpu/support/Error.h"

#include <algorithm>
#include <cstdio>
#include <vector>

namespace cucc::runtime {

void Totals::add(const Activity &activity, Nanoseconds time) {
  const auto [found, isNew] =
      rows.try_emplace({activity.kind, activity.name, textOf(activity.block)}, Row{activity});
  Row &row = found->second;
  ++row.calls;
  row.time += time;
  if (isNew)
    return;
  row.sum.engines |= activity.engines;
  row.sum.note = activity.note;
  row.sum.bytes += activity.bytes;
}

void Totals::print(Nanoseconds elapsed) const {
  std::vector<const Row *> sorted;
  sorted.reserve(rows.size());
  for (const auto &[key, row] : rows)
    sorted.push_back(&row);
  std::ranges::sort(sorted, std::greater(), &Row::time);

  const auto milliseconds = [](double time) { return time / kMillisecond; };
  flockfile(stderr);
  fputc('\n', stderr); // The program may have left a line unfinished.
  report("profile of %.3f ms", milliseconds(elapsed));
  fprintf(stderr, "%12s %8s %12s  %-13s %-11s %s\n", "Total ms", "Calls", "Average ms", "Kind",
          "Engine", "Name");
  for (const Row *row : sorted) {
    const Activity &sum = row->sum;
    std::string name = demangle(sum.name.c_str());
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    fprintf(stderr, "%12.3f %8zu %12.4f  %-13s %-11s %s", milliseconds(row->time), row->calls,
            milliseconds(row->time) / row->calls, nameOf(sum.kind), engineNames(sum.engines),
            name.c_str());
    if (sum.block.x)
      fprintf(stderr, ", block %s", textOf(sum.block).c_str());
    if (sum.bytes)
      fprintf(stderr, ", %zu bytes at %.2f GB/s", sum.bytes, double(sum.bytes) / row->time);
    fprintf(stderr, "%s%s\n", sum.note.empty() ? "" : ": ", sum.note.c_str());
  }
  funlockfile(stderr);
}

} // namespace cucc::runtime
