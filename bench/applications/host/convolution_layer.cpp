#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kThreads = 256, kWindow = 3;
  const int images = run.pick(1, 3), inChannels = run.pick(6, 24), outChannels = run.pick(8, 32);
  const int height = run.pick(28, 56), width = height, plane = height * width;
  const int total = images * outChannels * plane;
  const auto in = run.random.reals(images * inChannels * plane, -1, 1);
  const auto filters = run.random.reals(outChannels * inChannels * kWindow * kWindow, -0.2f, 0.2f);
  const auto bias = run.random.reals(outChannels, 0, 1);

  Buffer<float> deviceIn(in), deviceFilters(filters), deviceBias(bias), deviceOut(total);
  run.measure([&] {
    LAUNCH(convolve, ceilDiv(total, kThreads), kThreads, total, inChannels, outChannels, height,
           width, kWindow, deviceIn, deviceFilters, deviceBias, deviceOut);
  });

  std::vector<double> out(total);
  for (int map = 0; map < images * outChannels; ++map) {
    const int image = map / outChannels, channel = map % outChannels;
    const float *tap = &filters[channel * inChannels * kWindow * kWindow];
    double *sums = &out[map * plane];
    for (int c = 0; c < inChannels; ++c) {
      const float *source = &in[(image * inChannels + c) * plane];
      for (int dy = -kWindow / 2; dy <= kWindow / 2; ++dy)
        for (int dx = -kWindow / 2; dx <= kWindow / 2; ++dx, ++tap)
          for (int y = std::max(-dy, 0); y < std::min(height - dy, height); ++y)
            for (int x = std::max(-dx, 0); x < std::min(width - dx, width); ++x)
              sums[y * width + x] += double{*tap} * source[(y + dy) * width + x + dx];
    }
    for (int i = 0; i < plane; ++i)
      sums[i] = std::max(sums[i] + bias[channel], 0.0);
  }
  expectNear("out", deviceOut.download(), out, 2e-5);
}
