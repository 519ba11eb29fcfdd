// Forwards to SLEEF's deterministic scalar functions, so that programs need not link SLEEF.

#include "cucc/math/sleef.h"

// sleef.h declares these only when the compiler targets FMA.
#define FORWARD(Float, name, accuracy, parameters, ...)                                            \
  extern "C" Float Sleef_finz_##name##1_##accuracy##purecfma parameters;                           \
  CUCC_SLEEF_FUNCTION Float __cucc_sleef_##name##_##accuracy parameters {                          \
    return Sleef_finz_##name##1_##accuracy##purecfma(__VA_ARGS__);                                 \
  }
#define UNARY(name, accuracy)                                                                      \
  FORWARD(float, name##f, accuracy, (float x), x) FORWARD(double, name##d, accuracy, (double x), x)
#define BINARY(name, accuracy)                                                                     \
  FORWARD(float, name##f, accuracy, (float x, float y), x, y)                                      \
  FORWARD(double, name##d, accuracy, (double x, double y), x, y)

CUCC_SLEEF_UNARY(UNARY)
CUCC_SLEEF_BINARY(BINARY)
