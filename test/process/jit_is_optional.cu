// Whatever happens to the JIT, the kernel runs, and the program does not notice the JIT's process.
// RUN: %cucc %s -o %t && export CUCC_ENGINE=simd CUCC_CACHE_DIR=
// RUN: %t 2>&1 | FileCheck %s
// RUN: %t subreaper 2>&1 | FileCheck %s
//
// DEFINE: %{fails} = %t 2>&1 | FileCheck %s --check-prefixes=FAILS,CHECK
// RUN: CUCC_JIT_BUDGET=0.000001 %{fails} -DWHY='the JIT ran over its time budget'
// RUN: mkdir %t.lib && cp %prefix/lib64/libcucc-runtime.so %t.lib && export LD_LIBRARY_PATH=%t.lib
// RUN: %{fails} -DWHY='libcucc-jit.so: No such file'
// RUN: head -c 100000 %prefix/lib64/libcucc-jit.so > %t.lib/libcucc-jit.so
// RUN: %{fails} -DWHY='the JIT ended without an answer'
//
// A copy works that cannot be executed, and finds the cache's entries despite its time stamp.
// RUN: cat %prefix/lib64/libcucc-jit.so > %t.lib/libcucc-jit.so
// RUN: CUCC_CACHE_DIR=%t.cache %t 2>&1 | FileCheck %s
// RUN: rm -r %t.lib && CUCC_CACHE_DIR=%t.cache CUCC_JIT_BUDGET=0.000001 %t 2>&1 | FileCheck %s
//
// FAILS: runs on fibers: {{.*}}[[WHY]]
// CHECK-NOT: cucc:
// CHECK: sum 96, children 0, signals 0, bytes in the file 0
#include "case.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

__global__ void count(int *sum) { atomicAdd(sum, __syncthreads_and(1)); }

static volatile sig_atomic_t signals;

int main(int arguments, char **) {
  prctl(PR_SET_CHILD_SUBREAPER, arguments > 1);
  signal(SIGCHLD, [](int) { signals = signals + 1; });
  Buffer<int> sum(1);
  count<<<1, 32>>>(sum.p);
  check(cudaDeviceSynchronize());

  // The file takes the number of the JIT's socket.
  closefrom(3);
  const int file = fileno(tmpfile());
  for (int number = file + 1; number < 10; ++number)
    dup2(file, number);
  count<<<1, 64>>>(sum.p);
  const int total = sum.get()[0];
  printf("sum %d, children %d, signals %d, bytes in the file %ld\n", total,
         waitpid(-1, nullptr, WNOHANG) != -1, signals, lseek(file, 0, SEEK_END));
}
