// In a container whose init never reaps, the JIT's processes do not pile up as zombies.
// REQUIRES: pid-namespaces
// RUN: %cucc %s -o %t && export CUCC_ENGINE=simd CUCC_CACHE_DIR=
// RUN: unshare --map-root-user --pid --fork --mount-proc %t 2>&1 | FileCheck %s
// CHECK-COUNT-2: children 0
// CHECK-NEXT: new zombies 0
#include "case.h"

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

__global__ void count(int *sum) { atomicAdd(sum, 1); }

static void work() {
  Buffer<int> sum(1);
  count<<<1, 32>>>(sum.p);
  check(cudaDeviceSynchronize());
  // The exit of a forked child must leave the JIT alone.
  if (const pid_t child = fork())
    waitpid(child, nullptr, 0);
  else
    exit(0);
  count<<<1, 64>>>(sum.p);
  check(cudaDeviceSynchronize());
  printf("children %d\n", waitpid(-1, nullptr, WNOHANG) != -1);
}

int main() {
  constexpr int kOldZombies = 40;
  for (int i = 0; i < kOldZombies; ++i) {
    const pid_t child = fork();
    if (!child)
      _exit(0);
    siginfo_t ended;
    waitid(P_PID, child, &ended, WEXITED | WNOWAIT);
  }
  for (const auto onChildExit : {SIG_DFL, SIG_IGN})
    if (const pid_t child = fork()) {
      waitpid(child, nullptr, 0);
    } else {
      signal(SIGCHLD, onChildExit);
      work();
      return 0;
    }
  int zombies = 0;
  while (waitpid(-1, nullptr, __WALL) > 0)
    ++zombies;
  printf("new zombies %d\n", zombies - kOldZombies);
}
