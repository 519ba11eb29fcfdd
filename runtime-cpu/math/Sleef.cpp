// Forwards to SLEEF's deterministic scalar functions, so that programs need not link SLEEF.

#include "cucc/math/sleef.h"

// sleef.h declares these only when the compiler targets FMA.
#define CUCC_FORWARD_UNARY(name, accuracy, Float)                                                  \
  extern "C" Float Sleef_finz_##name##1_##accuracy##purecfma(Float);                               \
  CUCC_SLEEF_FUNCTION Float __cucc_sleef_##name##_##accuracy(Float x) {                            \
    return Sleef_finz_##name##1_##accuracy##purecfma(x);                                           \
  }
#define CUCC_FORWARD_BINARY(name, accuracy, Float)                                                 \
  extern "C" Float Sleef_finz_##name##1_##accuracy##purecfma(Float, Float);                        \
  CUCC_SLEEF_FUNCTION Float __cucc_sleef_##name##_##accuracy(Float x, Float y) {                   \
    return Sleef_finz_##name##1_##accuracy##purecfma(x, y);                                        \
  }
#define CUCC_UNARY(name, accuracy)                                                                 \
  CUCC_FORWARD_UNARY(name##f, accuracy, float) CUCC_FORWARD_UNARY(name##d, accuracy, double)
#define CUCC_BINARY(name, accuracy)                                                                \
  CUCC_FORWARD_BINARY(name##f, accuracy, float) CUCC_FORWARD_BINARY(name##d, accuracy, double)

CUCC_SLEEF_UNARY(CUCC_UNARY)
CUCC_SLEEF_BINARY(CUCC_BINARY)
