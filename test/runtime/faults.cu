// A kernel's fault or deadlock is one line on stderr and a sticky error, which a reset clears. The
// program's own signals stay its own.
// RUN: %cucc -lineinfo %s -o %t
// RUN: env CUCC_ENGINE=fibers %t 2>&1 | FileCheck %s
// RUN: env CUCC_ENGINE=simd %t 2>&1 | grep -v 'runs on fibers' | FileCheck %s
// RUN: not --crash %t unhandled
#include "calls.h"

#include <cfenv>
#include <csignal>
#include <string>
#include <unistd.h>

__global__ void wild(int *pointer) {
  __syncthreads();
  if (blockIdx.x == 2 && threadIdx.x == 37)
    *pointer = 1;
}

__device__ __noinline__ int recurse(int depth) {
  int frame[16];
  for (int &word : frame)
    word = depth++;
  return depth < 0 ? 0 : frame[recurse(depth) & 15];
}
__global__ void overflow(int *out) { *out = recurse(0); }

__global__ void lanes_missing(int *out) {
  if (threadIdx.x < 16)
    *out = __shfl_sync(0xffffffff, 1, 0);
  __syncthreads();
}

__global__ void warps_missing(int *) { asm volatile("bar.sync 3, 128;"); }

// One block traps while the others wait for it.
__global__ void abandoned(int *flag) {
  if (blockIdx.x == 2 && threadIdx.x == 41)
    __trap();
  while (atomicAdd(flag, 0) == 0) {
  }
}

__global__ void trips_missing(int *out) {
  for (int i = threadIdx.x; i < 80 + *out; i += 64)
    __syncwarp();
  __syncthreads();
}

__global__ void divide(float *x) { *x = 1 / *x; }

static void attempt(void (*kernel)(int *), int blocks, bool valid = true) {
  int *memory;
  cudaMalloc(&memory, sizeof *memory);
  cudaMemset(memory, 0, sizeof *memory);
  kernel<<<blocks, 64>>>(valid ? memory : (int *)0x40);
  puts(name(cudaDeviceSynchronize()));
  cudaDeviceReset();
}

int main(int count, char **arguments) {
  const std::string mode = count > 1 ? arguments[1] : "";
  setvbuf(stdout, nullptr, _IONBF, 0);
  if (mode.empty())
    signal(SIGSEGV, [](int) { _exit(write(1, "the program's handler\n", 22) < 0); });

  // CHECK: cucc: kernel wild(int*), block (2,0,0), thread (37,0,0): illegal address 0x40
  // CHECK-SAME: at {{.*}}faults.cu:17
  // CHECK-NEXT: cudaErrorIllegalAddress
  attempt(wild, 3, false);
  // CHECK-NEXT: cucc: kernel overflow{{.*}}: stack overflow
  // CHECK-NEXT: cudaErrorIllegalAddress
  attempt(overflow, 1);
  // CHECK-NEXT: cucc: kernel lanes_missing{{.*}}thread (0,0,0): deadlock: {{.*}}mask 0xffffffff
  // CHECK-SAME: faults.cu:30; thread (16,0,0) waits at {{.*}}faults.cu:31
  // CHECK-NEXT: cudaErrorLaunchFailure
  attempt(lanes_missing, 1);
  // CHECK-NEXT: cucc: kernel trips_missing{{.*}}deadlock: {{.*}}mask 0xffffffff
  // CHECK-NEXT: cudaErrorLaunchFailure
  attempt(trips_missing, 1);
  // CHECK-NEXT: cucc: kernel warps_missing{{.*}}: deadlock: too few threads reach barrier 3 at
  // CHECK-NEXT: cudaErrorLaunchFailure
  attempt(warps_missing, 1);
  // CHECK-NEXT: cucc: kernel abandoned{{.*}}block (2,0,0), thread (41,0,0): trap at
  // CHECK-NEXT: cudaErrorLaunchFailure
  attempt(abandoned, 3);
  // CHECK-NEXT: cudaSuccess
  attempt(wild, 3);

  // A kernel that runs on this thread neither uses nor changes its rounding mode.
  // CHECK-NEXT: 0x1.555556p-2, mode kept: 1
  float *x;
  cudaMallocManaged(&x, sizeof *x);
  *x = 3;
  fesetround(FE_TOWARDZERO);
  divide<<<1, 1>>>(x);
  cudaDeviceSynchronize();
  const volatile float three = 3;
  printf("%a, mode kept: %d\n", *x, 1 / three < *x);

  // CHECK-NEXT: the program's handler
  *(volatile int *)0x40 = 1;
}
