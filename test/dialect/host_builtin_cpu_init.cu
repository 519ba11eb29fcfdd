// Host code in a .cu file calls __builtin_cpu_init before it asks about the CPU.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/host_builtin_cpu_init.expected
#include <cstdio>

int main() {
  __builtin_cpu_init();
  printf("%d\n", __builtin_cpu_supports("sse2") != 0);
}
