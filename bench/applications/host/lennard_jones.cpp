#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kThreads = 128, kReach = 2, kMaxNeighbours = 124;
  constexpr double kSpacing = 1.1, kCutoffSquared = 2.5 * 2.5, kListedSquared = 2.8 * 2.8;
  const int side = run.pick(12, 60), atoms = side * side * side;

  // A cubic lattice, shaken.
  auto positions = run.random.reals<double>(3 * atoms, -0.12f, 0.12f);
  for (int i = 0; i < atoms; ++i)
    for (int axis = 0, rest = i; axis < 3; ++axis, rest /= side)
      positions[3 * i + axis] += kSpacing * (rest % side);

  std::vector<int> counts(atoms), neighbours(kMaxNeighbours * atoms);
  std::vector<double> forces(3 * atoms);
  auto visit = [&](int i, int j) {
    double offset[3], squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
      offset[axis] = positions[3 * i + axis] - positions[3 * j + axis];
      squared += offset[axis] * offset[axis];
    }
    if (i == j || squared >= kListedSquared)
      return;
    neighbours[counts[i]++ * atoms + i] = j;
    if (squared >= kCutoffSquared)
      return;
    const double sixth = squared * squared * squared;
    for (int axis = 0; axis < 3; ++axis)
      forces[3 * i + axis] += offset[axis] * (48 / sixth - 24) / (sixth * squared);
  };
  auto first = [](int at) { return std::max(at - kReach, 0); };
  auto last = [&](int at) { return std::min(at + kReach, side - 1); };
  for (int i = 0; i < atoms; ++i) {
    const int atX = i % side, atY = i / side % side, atZ = i / (side * side);
    for (int z = first(atZ); z <= last(atZ); ++z)
      for (int y = first(atY); y <= last(atY); ++y)
        for (int x = first(atX); x <= last(atX); ++x)
          visit(i, (z * side + y) * side + x);
  }

  Buffer<double> devicePositions(positions), deviceForces(forces.size());
  Buffer<int> deviceCounts(counts), deviceNeighbours(neighbours);
  run.measure([&] {
    LAUNCH(computeForces, ceilDiv(atoms, kThreads), kThreads, atoms, kCutoffSquared,
           devicePositions, deviceCounts, deviceNeighbours, deviceForces);
  });

  expectNear("forces", deviceForces.download(), forces, 1e-10);
}
