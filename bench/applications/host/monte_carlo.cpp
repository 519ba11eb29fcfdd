#include "bench.h"

namespace {

double nextUniform(unsigned long long &state) {
  const uint32_t mixed = ((state >> 18) ^ state) >> 27, turn = state >> 59;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  const uint32_t bits = (uint64_t{mixed} << 32 | mixed) >> turn;
  return ((bits >> 8) + 1) * 0x1p-24;
}

} // namespace

void bench::workload(Run &run) {
  constexpr int kThreads = 128, kSteps = 64;
  constexpr float kSpot = 100, kStrike = 95, kDrift = 0.0004f, kVolatility = 0.025f;
  const int threads = run.pick(4000, 150'000), paths = run.pick(1, 4);
  std::vector<unsigned long long> seeds(threads);
  for (unsigned long long &seed : seeds) {
    seed = run.random.bits();
    seed = seed << 32 | run.random.bits();
  }

  Buffer<unsigned long long> deviceSeeds(seeds);
  Buffer<double> devicePayoffs(threads);
  run.measure([&] {
    LAUNCH(priceAsian, ceilDiv(threads, kThreads), kThreads, threads, paths, kSteps, kSpot, kStrike,
           kDrift, kVolatility, deviceSeeds, devicePayoffs);
  });

  std::vector<double> payoffs(threads);
  for (int id = 0; id < threads; ++id)
    for (int path = 0; path < paths; ++path) {
      double price = kSpot, sum = 0;
      for (int step = 0; step < kSteps; step += 2) {
        const double radius = std::sqrt(-2 * std::log(nextUniform(seeds[id])));
        const double angle = 2 * M_PI * nextUniform(seeds[id]);
        for (const double deviate : {radius * std::cos(angle), radius * std::sin(angle)}) {
          price *= std::exp(kDrift + kVolatility * deviate);
          sum += price;
        }
      }
      payoffs[id] += std::max(sum / kSteps - kStrike, 0.0) / paths;
    }
  expectNear("payoffs", devicePayoffs.download(), payoffs, 2e-3);
}
