#include "bench.h"

namespace {

constexpr float kOmega = 1.2f;
constexpr int kX[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, kY[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
constexpr int kOpposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};

constexpr double shareOf(int q) { return q == 0 ? 4.0 / 9 : q < 5 ? 1.0 / 9 : 1.0 / 36; }

void advance(int width, int height, const std::vector<unsigned char> &solid,
             const std::vector<float> &in, std::vector<float> &out) {
  const int cells = width * height;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) {
      double f[9], density = 0, ux = 0, uy = 0;
      for (int q = 0; q < 9; ++q) {
        f[q] = in[q * cells + (y - kY[q] + height) % height * width + (x - kX[q] + width) % width];
        density += f[q];
        ux += kX[q] * f[q];
        uy += kY[q] * f[q];
      }
      ux /= density;
      uy /= density;
      const int cell = y * width + x;
      for (int q = 0; q < 9; ++q) {
        const double along = kX[q] * ux + kY[q] * uy;
        const double equilibrium =
            shareOf(q) * density *
            (1 + 3 * along + 4.5 * along * along - 1.5 * (ux * ux + uy * uy));
        out[q * cells + cell] =
            solid[cell] ? f[kOpposite[q]] : f[q] + kOmega * (equilibrium - f[q]);
      }
    }
}

} // namespace

void bench::workload(Run &run) {
  constexpr int kBlockX = 64, kBlockY = 4;
  const int width = run.pick(150, 1500), height = run.pick(70, 750), steps = run.pick(2, 4);
  const int cells = width * height;
  std::vector<unsigned char> solid(cells);
  for (int obstacle = 0; obstacle < cells / 4000; ++obstacle) {
    const int left = run.random.below(width - 20), top = run.random.below(height - 12);
    for (int y = top; y < top + 12; ++y)
      std::fill_n(&solid[y * width + left], 20, 1);
  }
  auto populations = run.random.reals(9 * cells, 0.8f, 1.2f);
  for (int i = 0; i < 9 * cells; ++i)
    populations[i] *= shareOf(i / cells);

  Buffer<unsigned char> deviceSolid(solid);
  Buffer<float> even(populations), odd(populations.size());
  const dim3 grid(ceilDiv(width, kBlockX), ceilDiv(height, kBlockY)), block(kBlockX, kBlockY);
  run.measure(
      [&] { even.upload(populations); },
      [&] {
        for (int step = 0; step < steps; step += 2) {
          LAUNCH(streamAndCollide, grid, block, width, height, kOmega, deviceSolid, even, odd);
          LAUNCH(streamAndCollide, grid, block, width, height, kOmega, deviceSolid, odd, even);
        }
      });

  std::vector<float> next(populations.size());
  for (int step = 0; step < steps; ++step) {
    advance(width, height, solid, populations, next);
    populations.swap(next);
  }
  expectNear("populations", even.download(), populations, 0, 1e-5);
}
