// A quotient or a remainder has all bits set if the divisor is zero at run time.
// RUN: %check-case
#include <cstdio>

// Lane 1 divides by 7, so that the divisor is not uniform. The remainder has a kernel of its own,
// because nvcc would otherwise compute it from the quotient.
template <bool kRemainder, class T> __global__ void divide(T *out, T dividend, T zero) {
  const T divisor = zero + T(7 * threadIdx.x);
  out[threadIdx.x] = kRemainder ? dividend % divisor : dividend / divisor;
  if (threadIdx.x == 0)
    out[2] = kRemainder ? dividend % zero : dividend / zero;
}

template <class T> void show(const char *type, T dividend) {
  T *out;
  cudaMallocManaged(&out, 6 * sizeof(T));
  divide<false><<<1, 2>>>(out, dividend, T(0));
  divide<true><<<1, 2>>>(out + 3, dividend, T(0));
  cudaDeviceSynchronize();
  printf("%s:", type);
  for (int i = 0; i < 6; ++i)
    printf(" %llx", (unsigned long long)out[i] & ~0ull >> (64 - 8 * sizeof(T)));
  printf("\n");
  cudaFree(out);
}

int main() {
  show("unsigned", 0xde995ec1u);
  show("int", 0x3ebdaafc);
  show("negative int", int(0xde995ec1u));
  show("unsigned long long", 0x7fffffffffffffffull);
  show("long long", 0x7fffffffffffffffll);
}
