// The program blocks SIGUSR1 before any CUDA call and collects it with sigtimedwait, so no other thread may take it.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/host_waits_for_blocked_signal.expected -
#include "case.h"
#include <csignal>
#include <unistd.h>

__global__ void k(int *p) {
  for (int i = 0; i < 200; ++i)
    __syncthreads(), p[blockIdx.x * 64 + threadIdx.x] += i;
}
int main() {
  sigset_t set, after;
  sigemptyset(&set), sigaddset(&set, SIGUSR1), sigaddset(&set, SIGBUS),
      sigprocmask(SIG_BLOCK, &set, nullptr);
  Buffer<int> d(64 * 64);
  for (int i = 0; i < 4; ++i) {
    k<<<64, 64>>>(d.p), kill(getpid(), SIGUSR1), check(cudaDeviceSynchronize());
    timespec limit = {1, 0};
    sigprocmask(SIG_BLOCK, nullptr, &after);
    printf("%d, mask %d %d %d\n", sigtimedwait(&set, nullptr, &limit) == SIGUSR1,
           sigismember(&after, SIGUSR1), sigismember(&after, SIGBUS), sigismember(&after, SIGTERM));
  }
  show("sums", d.get());
}
