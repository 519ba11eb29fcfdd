// A wait on memory that can never end is reported, and one that only lasts long is not.
// RUN: %cucc -lineinfo %s -o %t
// RUN: %on-each-engine %t flag | FileCheck %s --check-prefix=FAILS
// RUN: %t lock 2>&1 | FileCheck %s --check-prefixes=LOCK,FAILS
// RUN: env CUCC_ENGINE=simd %t grid 2>&1 | FileCheck %s --check-prefixes=GRID,FAILS
// RUN: %t late-thread | FileCheck %s --check-prefix=ENDS
// RUN: %t late-callback | FileCheck %s --check-prefix=ENDS
// RUN: %t time-out | FileCheck %s --check-prefix=ENDS
#include "managed.h"

#include <string>
#include <thread>

__global__ void await(volatile int *flag) {
  while (!*flag)
    __nanosleep(100);
}

__global__ void lock_twice(int *lock) {
  // LOCK: kernel lock_twice(int*), block (0,0,0), thread ({{.*}}): deadlock: it waits on memory
  // LOCK-SAME: deadlocks.cu:[[@LINE+1]]
  while (atomicCAS(lock, 0, 1) != 0) {
  }
}

// GRID: kernel meet(int*), {{.*}}deadlock: blocks wait on memory, and no GPU holds all
__global__ void meet(int *arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (*(volatile int *)arrived < int(gridDim.x)) {
    }
  }
  __syncthreads();
}

__global__ void await_for_a_while(volatile int *flag) {
  const long long start = clock64();
  while (!*flag && clock64() - start < 2'500'000'000) {
  }
}

void setLate(void *flag) {
  std::this_thread::sleep_for(std::chrono::milliseconds(2500));
  *static_cast<volatile int *>(flag) = 1;
}

int main(int, char **arguments) {
  const std::string kind = arguments[1];
  int *word = zeroed<int>(1);
  cudaStream_t other;
  check(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  if (kind == "lock")
    lock_twice<<<1, 2>>>(word);
  else if (kind == "grid")
    meet<<<100000, 1024>>>(word);
  else if (kind == "time-out")
    await_for_a_while<<<1, 1>>>(word);
  else
    await<<<3, 64>>>(word);
  if (kind == "late-thread")
    std::thread(setLate, word).detach();
  if (kind == "late-callback")
    check(cudaLaunchHostFunc(other, setLate, word));
  // FAILS: cudaErrorLaunchFailure
  // ENDS: cudaSuccess
  puts(finish());
}
