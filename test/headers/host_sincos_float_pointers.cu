// Host code calls sincos with float pointers, an overload that the toolkit adds.
// RUN: %cucc %s -o %t && %t | diff - %S/host_sincos_float_pointers.expected
#include <cstdio>

int main() {
  float s, c;
  sincos(0.f, &s, &c);
  printf("%g %g\n", s, c);
}
