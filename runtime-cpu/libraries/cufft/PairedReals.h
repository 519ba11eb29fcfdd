// A long real signal is transformed as a complex signal of half the length, whose real and
// imaginary parts are the even and odd samples. PairedReals converts between the spectra of the two
// signals.
#pragma once

#include "runtime-cpu/libraries/cufft/Twiddles.h"
#include "runtime-cpu/submit/LibraryCalls.h"

namespace cucc::cufft {

class PairedReals {
public:
  PairedReals(Size length, int sign) : half(length / 2), sign(sign), twiddles(length, sign) {}

  /// Converts the complex signal's spectrum to the real signal's for a forward transform, and the
  /// other way for an inverse transform. Both arrays are complex, and they may be the same array.
  template <class Real> void convert(const Real *from, Real *to) const {
    const Real first = from[0], second = from[sign < 0 ? 1 : 2 * half];
    to[0] = first + second;
    to[1] = sign < 0 ? 0 : first - second;
    if (sign < 0) {
      to[2 * half] = first - second;
      to[2 * half + 1] = 0;
    }

    // Each frequency k is combined with its mirror image, half - k.
    const Real scale = sign < 0 ? 0.5 : 1, turned = sign * scale;
    library::parallelFor(half / 2, 1, [&, half = half](Size begin, Size end) {
      twiddles.forEach<Real>(begin + 1, end + 1, 1, [=](Size k, Real cosine, Real sine) {
        const Size mirror = half - k;
        const Real ax = from[2 * k], ay = from[2 * k + 1], bx = from[2 * mirror],
                   by = from[2 * mirror + 1];
        const Real evenX = scale * (ax + bx), evenY = scale * (ay - by), x = -turned * (ay + by),
                   y = turned * (ax - bx);
        const Real oddX = x * cosine - y * sine, oddY = x * sine + y * cosine;
        to[2 * k] = evenX + oddX;
        to[2 * k + 1] = evenY + oddY;
        to[2 * mirror] = evenX - oddX;
        to[2 * mirror + 1] = oddY - evenY;
      });
    });
  }

private:
  const Size half;
  const int sign;
  const Twiddles twiddles;
};

} // namespace cucc::cufft
