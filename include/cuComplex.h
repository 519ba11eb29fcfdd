/* Complex numbers as pairs of floats or doubles, for C and C++, on the host and the device. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define CUCC_COMPLEX_FUNCTION __host__ __device__ static __inline__

/* Division scales its operands first, so that squares do not overflow. */
#define CUCC_COMPLEX_FUNCTIONS(Complex, Real, f)                                                   \
  CUCC_COMPLEX_FUNCTION Complex make_##Complex(Real real, Real imaginary) {                        \
    Complex result = {real, imaginary};                                                            \
    return result;                                                                                 \
  }                                                                                                \
  CUCC_COMPLEX_FUNCTION Real cuCreal##f(Complex a) { return a.x; }                                 \
  CUCC_COMPLEX_FUNCTION Real cuCimag##f(Complex a) { return a.y; }                                 \
  CUCC_COMPLEX_FUNCTION Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }         \
  CUCC_COMPLEX_FUNCTION Complex cuCadd##f(Complex a, Complex b) {                                  \
    return make_##Complex(a.x + b.x, a.y + b.y);                                                   \
  }                                                                                                \
  CUCC_COMPLEX_FUNCTION Complex cuCsub##f(Complex a, Complex b) {                                  \
    return make_##Complex(a.x - b.x, a.y - b.y);                                                   \
  }                                                                                                \
  CUCC_COMPLEX_FUNCTION Complex cuCmul##f(Complex a, Complex b) {                                  \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                           \
  }                                                                                                \
  CUCC_COMPLEX_FUNCTION Complex cuCfma##f(Complex a, Complex b, Complex c) {                       \
    return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);               \
  }                                                                                                \
  CUCC_COMPLEX_FUNCTION Complex cuCdiv##f(Complex a, Complex b) {                                  \
    Real scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                                \
    Complex top = {a.x * scale, a.y * scale}, bottom = {b.x * scale, b.y * scale};                 \
    Real inverse = 1 / (bottom.x * bottom.x + bottom.y * bottom.y);                                \
    return make_##Complex((top.x * bottom.x + top.y * bottom.y) * inverse,                         \
                          (top.y * bottom.x - top.x * bottom.y) * inverse);                        \
  }                                                                                                \
  CUCC_COMPLEX_FUNCTION Real cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }
CUCC_COMPLEX_FUNCTIONS(cuFloatComplex, float, f)
CUCC_COMPLEX_FUNCTIONS(cuDoubleComplex, double, )

CUCC_COMPLEX_FUNCTION cuComplex make_cuComplex(float real, float imaginary) {
  return make_cuFloatComplex(real, imaginary);
}
CUCC_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return make_cuDoubleComplex(a.x, a.y);
}
CUCC_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_cuFloatComplex((float)a.x, (float)a.y);
}

#undef CUCC_COMPLEX_FUNCTIONS
#undef CUCC_COMPLEX_FUNCTION

#endif
