// Host flags predefine the same macros in device code as in host code, as with nvcc.
// RUN: cucc %s -o %t && %t | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: cucc -G %s -o %t -D_FORTIFY_SOURCE=2 \
// RUN:   -Xcompiler -Os,-fPIC,-ffast-math,-fstack-protector-strong,-maes,-fcf-protection
// RUN: %t | FileCheck %s --check-prefixes=CHECK,FLAGS
// CHECK: host [[MACROS:.*]]
// CHECK-NEXT: device [[MACROS]]{{$}}
// PLAIN-NEXT: optimised 0
// FLAGS-NEXT: optimised 1
#include <cstdio>
#include <cstring>

#define QUOTE(...) #__VA_ARGS__
#define EXPAND(...) QUOTE(__VA_ARGS__)

__host__ __device__ void list(const char *side) {
  printf("%s %s\n", side,
         EXPAND(__OPTIMIZE__ __OPTIMIZE_SIZE__ __NO_INLINE__ _FORTIFY_SOURCE __PIC__ __PIE__
                    __FAST_MATH__ __FINITE_MATH_ONLY__ __NO_MATH_ERRNO__ __SSP_STRONG__ __AES__
                        __CET__ __BIGGEST_ALIGNMENT__ __cpp_threadsafe_static_init));
}

__global__ void kernel() {
  char side[8];
  memcpy(side, "device", sizeof "device");
  list(side);
#ifdef __OPTIMIZE__
  printf("optimised 1\n");
#else
  printf("optimised 0\n");
#endif
}

int main() {
  list("host");
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
