#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kThreads = 256;
  constexpr unsigned kEmpty = 0xffffffff;
  const unsigned slots = run.pick(1 << 14, 1 << 20), mask = slots - 1;
  const size_t rows = slots / 2 - 100, probes = 2 * rows;

  // An odd multiplier permutes the 31-bit numbers, so keys are distinct and never kEmpty.
  const unsigned multiplier = run.random.bits() | 1, offset = run.random.bits();
  auto keyOf = [&](unsigned row) { return (row * multiplier + offset) & 0x7fffffff; };
  std::vector<unsigned> keys(rows), probeKeys(probes), matches(probes);
  for (size_t row = 0; row < rows; ++row)
    keys[row] = keyOf(row);
  for (size_t i = 0; i < probes; ++i) {
    const unsigned row = run.random.below(rows + rows / 2); // A third of the probes miss.
    probeKeys[i] = keyOf(row);
    matches[i] = row < rows ? row : kEmpty;
  }

  Buffer<unsigned> deviceKeys(keys), deviceProbeKeys(probeKeys), slotKeys(slots), slotRows(slots);
  Buffer<unsigned> deviceMatches(std::vector<unsigned>(probes, kEmpty - 1));
  run.measure([&] { slotKeys.fill(0xff); },
              [&] {
                LAUNCH(buildTable, ceilDiv(rows, kThreads), kThreads, rows, mask, deviceKeys,
                       slotKeys, slotRows);
                LAUNCH(probeTable, ceilDiv(probes, kThreads), kThreads, probes, mask,
                       deviceProbeKeys, slotKeys, slotRows, deviceMatches);
              });

  expectEqual("matches", deviceMatches.download(), matches);
}
