// The arithmetic and conversions on double that take the rounding mode as an argument.
#ifndef CUCC_DEVICE_ROUNDING_BY_MODE_H
#define CUCC_DEVICE_ROUNDING_BY_MODE_H

#include "../api/rounding_modes.h"
#include "conversions.h"
#include "math_library.h"

#define CUCC_BY_MODE(Result, name, parameters, ...)                                                \
  CUCC_DEVICE Result name parameters {                                                             \
    return mode == cudaRoundZero     ? __##name##_rz(__VA_ARGS__)                                  \
           : mode == cudaRoundPosInf ? __##name##_ru(__VA_ARGS__)                                  \
           : mode == cudaRoundMinInf ? __##name##_rd(__VA_ARGS__)                                  \
                                     : __##name##_rn(__VA_ARGS__);                                 \
  }
#define CUCC_ARITHMETIC(name)                                                                      \
  CUCC_BY_MODE(double, name, (double a, double b, cudaRoundMode mode = cudaRoundNearest), a, b)
#define CUCC_CONVERSION(To, name, From, Usual)                                                     \
  CUCC_BY_MODE(To, name, (From a, cudaRoundMode mode = cudaRound##Usual), a)
CUCC_ARITHMETIC(dadd)
CUCC_ARITHMETIC(dsub)
CUCC_ARITHMETIC(dmul)
CUCC_BY_MODE(double, fma, (double a, double b, double c, cudaRoundMode mode), a, b, c)
CUCC_CONVERSION(int, double2int, double, Zero)
CUCC_CONVERSION(unsigned, double2uint, double, Zero)
CUCC_CONVERSION(long long, double2ll, double, Zero)
CUCC_CONVERSION(unsigned long long, double2ull, double, Zero)
CUCC_CONVERSION(double, ll2double, long long, Nearest)
CUCC_CONVERSION(double, ull2double, unsigned long long, Nearest)
#undef CUCC_CONVERSION
#undef CUCC_ARITHMETIC
#undef CUCC_BY_MODE

// These conversions are exact.
CUCC_DEVICE double int2double(int a, cudaRoundMode = cudaRoundNearest) { return a; }
CUCC_DEVICE double uint2double(unsigned a, cudaRoundMode = cudaRoundNearest) { return a; }
CUCC_DEVICE double float2double(float a, cudaRoundMode = cudaRoundNearest) { return a; }

#endif
