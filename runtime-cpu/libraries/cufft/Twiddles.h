// The twiddle factors (roots of unity) of a long transform of length n. Each factor is the product
// of entries from two tables, so that each table needs only about sqrt(n) entries.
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

  /// Calls `body(k, cosine, sine)` for each k in [begin, end), passing the primitive root of unity
  /// raised to the power k * step. The calls are vectorised.
  template <class Real, class Body>
  void forEach(Size begin, Size end, Size step, const Body &body) const {
    constexpr Size kRun = 32;
    Real cosines[kRun], sines[kRun];
    for (Size k = 0; k < kRun; ++k) {
      const std::complex<double> root = rootTo(k * step);
      cosines[k] = root.real();
      sines[k] = root.imag();
    }
    for (Size start = begin; start < end; start += kRun) {
      const std::complex<double> base = rootTo(start * step);
      const Real cosine = base.real(), sine = base.imag();
      const Size run = std::min(kRun, end - start);
#pragma omp simd
      for (Size k = 0; k < run; ++k)
        body(start + k, cosine * cosines[k] - sine * sines[k],
             cosine * sines[k] + sine * cosines[k]);
    }
  }

  /// Multiplies each element k of `line` by the root raised to the power k * step. The complex
  /// elements are stored as pairs of reals.
  template <class Real> void apply(Real *line, Size count, Size step) const {
    forEach<Real>(0, count, step, [=](Size k, Real cosine, Real sine) {
      const Real x = line[2 * k], y = line[2 * k + 1];
      line[2 * k] = x * cosine - y * sine;
      line[2 * k + 1] = x * sine + y * cosine;
    });
  }

private:
  std::complex<double> rootTo(Size power) const {
    return coarse[power >> shift] * fine[power & ((Size(1) << shift) - 1)];
  }

  const int shift;
  std::vector<std::complex<double>> fine, coarse;
};

} // namespace cucc::cufft
