// cuComplex and cuda::std::complex with exact values, and scaling that avoids overflow.
// RUN: %check-case
#include "rows.h"

#include <cuComplex.h>
#include <cuda/std/complex>

__global__ void arithmetic(Row *row, cuFloatComplex w, cuDoubleComplex v) {
  int t = threadIdx.x;
  cuFloatComplex z = make_cuFloatComplex(3 * t, 4 - t);
  cuDoubleComplex d = cuComplexFloatToDouble(z);
  ROW(cuCrealf(cuCaddf(z, w))), ROW(cuCimagf(cuCsubf(z, w)));
  ROW(cuCmulf(z, w).x), ROW(cuCmulf(z, w).y), ROW(cuConjf(z).y);
  ROW(cuCdivf(z, w).x), ROW(cuCdivf(z, w).y), ROW(cuCfmaf(z, w, z).y);
  ROW(cuCabsf(make_cuFloatComplex(3 * t, -4 * t)));
  ROW(cuCabsf(make_cuFloatComplex(0x3p100f, 0x4p100f)) * 0x1p-100f);
  ROW(cuCmul(d, v).x), ROW(cuCdiv(d, v).y), ROW(cuCfma(d, v, cuConj(d)).y);
  cuDoubleComplex huge = make_cuDoubleComplex(0x1p900, 0x1p900);
  ROW(cuCdiv(make_cuDoubleComplex(t * 0x1p900, 0), huge).y);
  ROW(cuComplexDoubleToFloat(cuCadd(d, v)).x);
  cuda::std::complex<double> a(t, 2), b(v.x, v.y);
  ROW((a * b).real()), ROW((a / b).imag()), ROW(norm(a)), ROW(conj(a + 1.0).imag());
  ROW(abs(sqrt(a * a) - a) < 1e-14), ROW(abs(exp(log(a)) - a) < 1e-14);
}

int main() {
  Buffer<Row> rows(24);
  arithmetic<<<1, 5>>>(rows.p, make_cuFloatComplex(2, -2), make_cuDoubleComplex(-4, 4));
  printRows(rows, 5);
  cuFloatComplex p = cuCmulf(make_cuFloatComplex(1, 2), make_cuFloatComplex(3, 4));
  printf("host: %g %g, alignment %zu %zu\n", p.x, p.y, alignof(cuFloatComplex),
         alignof(cuDoubleComplex));
}
