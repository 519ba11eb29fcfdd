#include "bench.h"

#include <complex>

namespace {

constexpr int kPoints = 1024;
using Complex = std::complex<double>;

/// Radix-2 decimation in time, of every `stride`-th complex number of `in`.
void transform(const float *in, int stride, const std::vector<Complex> &roots, Complex *out) {
  if (stride == kPoints) {
    *out = {in[0], in[1]};
    return;
  }
  const int half = kPoints / stride / 2;
  transform(in, 2 * stride, roots, out);
  transform(in + 2 * stride, 2 * stride, roots, out + half);
  for (int k = 0; k < half; ++k) {
    const Complex odd = out[half + k] * roots[k * stride];
    out[half + k] = out[k] - odd;
    out[k] += odd;
  }
}

} // namespace

void bench::workload(Run &run) {
  const int signals = run.pick(48, 6000);
  const auto in = run.random.reals(2 * kPoints * signals, -1, 1);

  Buffer<float> deviceIn(in), deviceOut(in.size());
  run.measure([&] { LAUNCH(fft1024, signals, kPoints / 4, deviceIn, deviceOut); });

  std::vector<Complex> roots(kPoints / 2), spectrum(kPoints);
  for (int k = 0; k < kPoints / 2; ++k)
    roots[k] = std::polar(1.0, -2 * M_PI * k / kPoints);
  std::vector<float> out(in.size());
  for (size_t first = 0; first < in.size(); first += 2 * kPoints) {
    transform(&in[first], 1, roots, spectrum.data());
    for (int k = 0; k < kPoints; ++k) {
      out[first + 2 * k] = spectrum[k].real();
      out[first + 2 * k + 1] = spectrum[k].imag();
    }
  }
  expectNear("out", deviceOut.download(), out, 2e-4);
}
