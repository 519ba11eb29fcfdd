#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kThreads = 256, kChannels = 5, kNuclides = 48;
  const int particles = run.pick(1000, 30'000);
  const size_t points = run.pick(500, 6000);

  // Eight materials, of which the first, the fuel, has by far the most nuclides.
  const std::vector<int> starts = {0, 30, 35, 39, 43, 58, 70, 79, 85};
  const auto nuclides = run.random.integers(starts.back(), kNuclides);
  const auto densities = run.random.reals<double>(starts.back(), 0.1f, 1);
  const auto tables = run.random.reals<double>(kNuclides * points * kChannels, 0.1f, 1);
  const auto energies = run.random.reals<double>(particles, 0.01f, 0.99f);
  const auto materials = run.random.integers(particles, starts.size() - 1);
  std::vector<double> grids(kNuclides * points);
  for (size_t first = 0; first < grids.size(); first += points) {
    double *grid = &grids[first];
    for (size_t i = 1; i < points; ++i)
      grid[i] = grid[i - 1] + run.random.between(0.01f, 1);
    for (size_t i = 1; i < points; ++i)
      grid[i] /= grid[points - 1];
  }

  Buffer<int> deviceMaterials(materials), deviceStarts(starts), deviceNuclides(nuclides);
  Buffer<double> deviceEnergies(energies), deviceDensities(densities), deviceGrids(grids);
  Buffer<double> deviceTables(tables), deviceOut(particles * kChannels);
  run.measure([&] {
    LAUNCH(lookUp, ceilDiv(particles, kThreads), kThreads, particles, points, deviceEnergies,
           deviceMaterials, deviceStarts, deviceNuclides, deviceDensities, deviceGrids,
           deviceTables, deviceOut);
  });

  std::vector<double> out(particles * kChannels);
  for (int i = 0; i < particles; ++i)
    for (int entry = starts[materials[i]]; entry < starts[materials[i] + 1]; ++entry) {
      const double *grid = &grids[nuclides[entry] * points];
      const size_t above = std::upper_bound(grid, grid + points, energies[i]) - grids.data();
      const double share = (grids[above] - energies[i]) / (grids[above] - grids[above - 1]);
      for (int c = 0; c < kChannels; ++c)
        out[i * kChannels + c] += densities[entry] * (share * tables[(above - 1) * kChannels + c] +
                                                      (1 - share) * tables[above * kChannels + c]);
    }
  expectNear("out", deviceOut.download(), out, 0, 1e-12);
}
