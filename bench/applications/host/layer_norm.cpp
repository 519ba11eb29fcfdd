#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kThreads = 128, kChannels = 768;
  const int tokens = run.pick(126, 16'382);
  const auto in = run.random.reals(tokens * kChannels, -2, 3);
  const auto skip = run.random.reals(tokens * kChannels, -1, 1);
  const auto weight = run.random.reals(kChannels, 0.5f, 1.5f);
  const auto bias = run.random.reals(kChannels, -1, 1);

  Buffer<float> deviceIn(in), deviceSkip(skip), deviceWeight(weight), deviceBias(bias);
  Buffer<float> deviceResidual(in.size()), deviceOut(in.size());
  run.measure([&] {
    LAUNCH(residualLayerNorm, ceilDiv(tokens, kThreads / 32), kThreads, tokens, kChannels, deviceIn,
           deviceSkip, deviceWeight, deviceBias, deviceResidual, deviceOut);
  });

  std::vector<float> residual(in.size()), out(in.size());
  for (size_t row = 0; row < in.size(); row += kChannels) {
    double sum = 0, squares = 0;
    for (int c = 0; c < kChannels; ++c) {
      const double value = residual[row + c] = in[row + c] + skip[row + c];
      sum += value;
      squares += value * value;
    }
    const double mean = sum / kChannels;
    const double scale = 1 / std::sqrt(squares / kChannels - mean * mean + 1e-5);
    for (int c = 0; c < kChannels; ++c)
      out[row + c] = (residual[row + c] - mean) * scale * weight[c] + bias[c];
  }
  expectEqual("residual", deviceResidual.download(), residual);
  expectNear("out", deviceOut.download(), out, 1e-5);
}
