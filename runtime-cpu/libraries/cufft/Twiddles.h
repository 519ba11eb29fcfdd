// The factors between the two passes of a long transform, from tables of about its square root.
#pragma once

#include "runtime-cpu/libraries/cufft/Transform.h"

#include <bit>
#include <complex>
#include <numbers>
#include <vector>

namespace cucc::cufft {

class Twiddles {
public:
  Twiddles(Size length, int sign) : shift(std::bit_width(uint64_t(length)) / 2) {
    const auto root = [&](Size power) {
      return std::polar(1.0, sign * 2 * std::numbers::pi * (double(power) / length));
    };
    for (Size power = 0; power < Size(1) << shift; ++power)
      fine.push_back(root(power));
    for (Size power = 0; power < length; power += Size(1) << shift)
      coarse.push_back(root(power));
  }

  /// Multiplies element k of a line, as pairs of reals, by the root of unity to the power k * step.
  template <class Real> void apply(Real *line, Size count, Size step) const {
    constexpr Size kRun = 32;
    Real within[2 * kRun];
    for (Size k = 0; k < kRun; ++k) {
      const std::complex<double> factor = rootTo(k * step);
      within[2 * k] = factor.real(), within[2 * k + 1] = factor.imag();
    }
    for (Size start = 0; start < count; start += kRun, line += 2 * kRun) {
      const std::complex<Real> base(rootTo(start * step));
      const Size run = std::min(kRun, count - start);
#pragma omp simd
      for (Size k = 0; k < run; ++k) {
        const Real c = base.real() * within[2 * k] - base.imag() * within[2 * k + 1];
        const Real s = base.real() * within[2 * k + 1] + base.imag() * within[2 * k];
        const Real x = line[2 * k], y = line[2 * k + 1];
        line[2 * k] = x * c - y * s, line[2 * k + 1] = x * s + y * c;
      }
    }
  }

private:
  std::complex<double> rootTo(Size power) const {
    return coarse[power >> shift] * fine[power & ((Size(1) << shift) - 1)];
  }

  const int shift;
  std::vector<std::complex<double>> fine, coarse;
};

} // namespace cucc::cufft
