#include "integrate.h"

#include <cmath>
#include <cstdio>

int main() {
  double pi = integrate(1 << 20);
  std::printf("pi is about %.9f\n", pi);
  return std::abs(pi - M_PI) < 1e-9 ? 0 : 1;
}
