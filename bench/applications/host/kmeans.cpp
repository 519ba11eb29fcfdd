#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kThreads = 256, kFeatures = 12, kClusters = 20,
                kEntries = kClusters * (kFeatures + 1);
  const int n = run.pick(1500, 200'000);
  const auto points = run.random.reals(n * kFeatures, 0, 1);
  const auto centres = run.random.reals(kClusters * kFeatures, 0.2f, 0.8f);

  Buffer<float> devicePoints(points), deviceCentres(centres), deviceTotals(kEntries);
  Buffer<int> deviceMembership(n);
  run.measure([&] { deviceTotals.fill(0); },
              [&] {
                LAUNCH_SHARED(assignClusters, ceilDiv(n, kThreads), kThreads,
                              kEntries * sizeof(float), n, kFeatures, kClusters, devicePoints,
                              deviceCentres, deviceMembership, deviceTotals);
              });

  // Rounding may break a near tie either way, so compare distances rather than cluster numbers.
  const auto membership = deviceMembership.download();
  std::vector<double> chosen(n), least(n), totals(kEntries);
  for (int i = 0; i < n; ++i) {
    const int cluster = membership[i];
    if (cluster < 0 || cluster >= kClusters)
      fail("wrong result: membership[%d] is %d", i, cluster);
    double distances[kClusters] = {};
    for (int f = 0; f < kFeatures; ++f) {
      const double value = points[f * n + i];
      for (int c = 0; c < kClusters; ++c)
        distances[c] += std::pow(value - centres[c * kFeatures + f], 2);
      totals[cluster * (kFeatures + 1) + f] += value;
    }
    ++totals[cluster * (kFeatures + 1) + kFeatures];
    chosen[i] = distances[cluster];
    least[i] = *std::min_element(distances, distances + kClusters);
  }
  expectNear("distance", chosen, least, 0, 3e-6);
  expectNear("totals", deviceTotals.download(), totals, 0, 1e-5);
}
