// A throw, or a use of the other side's variable, fails with a message if it is executed.
// RUN: cucc --expt-relaxed-constexpr %s -o %t
// RUN: %t 2>&1 | FileCheck %s --check-prefix=THROW
// RUN: %t variable 2>&1 | FileCheck %s --check-prefix=VARIABLE
// RUN: not --crash %t built in 2>&1 | FileCheck %s --check-prefix=BUILT-IN
// RUN: cucc --expt-relaxed-constexpr -G -rdc=true %s -o %t
// RUN: %t 2>&1 | FileCheck %s --check-prefix=THROW
// RUN: not cucc --expt-relaxed-constexpr -DMISTAKE -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISTAKE --implicit-check-not=error:
#include <stdexcept>

int first, second;

constexpr int pick(int which) {
  // THROW: pick: {{.*}}only the host throws an exception
  // THROW: cudaErrorAssert
  if (which == 1)
    throw std::out_of_range("one");
  // VARIABLE: {{first|second}}: {{.*}}only the host uses a host variable
  // VARIABLE: cudaErrorAssert
  return *(which == 2 ? &first : &second);
}

struct Rank {
  __device__ Rank();
  unsigned value;
};
// BUILT-IN: threadIdx: Assertion `only the device uses a built-in variable' failed
__device__ Rank::Rank() : value(threadIdx.x) {}
template <class T> int construct() { return T().value; }

#ifdef MISTAKE
// MISTAKE: :[[@LINE+1]]:{{.*}} error: reference to __host__ variable 'first' in device code
__global__ void readsFirst(int *out) { *out = first; }
// MISTAKE: :[[@LINE+1]]:{{.*}} error: reference to __host__ variable 'second' in device code
__host__ __device__ int getSecond() { return second; }
__global__ void readsSecond(int *out) { *out = getSecond(); }
#endif

__global__ void kernel(int which) { printf("%d\n", pick(which)); }

int main(int count, char **) {
  if (count == 3)
    return construct<Rank>();
  kernel<<<1, 1>>>(count);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
