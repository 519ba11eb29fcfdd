#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kRadius = 4, kTileX = 32, kTileY = 8;
  const int width = run.pick(300, 5000), height = run.pick(210, 3500);
  const std::vector<float> taps = {0.02f, 0.06f, 0.12f, 0.19f, 0.22f, 0.19f, 0.12f, 0.06f, 0.02f};
  const auto image = run.random.integers<unsigned char>(width * height, 256);

  SET_CONSTANT(weights, taps);
  Buffer<unsigned char> deviceImage(image), deviceOut(image.size());
  Buffer<float> deviceRows(image.size());
  const dim3 grid(ceilDiv(width, kTileX), ceilDiv(height, kTileY)), block(kTileX, kTileY);
  run.measure([&] {
    LAUNCH(blurRows, grid, block, width, height, deviceImage, deviceRows);
    LAUNCH(blurColumns, grid, block, width, height, deviceRows, deviceOut);
  });

  std::vector<float> rows(image.size()), out(image.size());
  for (int y = 0; y < height; ++y)
    for (int k = -kRadius; k <= kRadius; ++k)
      for (int x = 0; x < width; ++x)
        rows[y * width + x] +=
            taps[k + kRadius] * image[y * width + std::clamp(x + k, 0, width - 1)];
  for (int y = 0; y < height; ++y)
    for (int k = -kRadius; k <= kRadius; ++k)
      for (int x = 0; x < width; ++x)
        out[y * width + x] +=
            taps[k + kRadius] * rows[std::clamp(y + k, 0, height - 1) * width + x];
  // The reference is not rounded: each byte must be the nearest to it, or tie for that.
  expectNear("out", deviceOut.download(), out, 0.501);
}
