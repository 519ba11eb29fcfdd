// The host's SIGSEGV handler, installed late on an alternate stack, repairs the host's own faults and never sees a kernel's.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/host_recovers_from_its_own_faults.expected -
#include "case.h"
#include <csignal>
#include <sys/mman.h>

char *page;
volatile int handled;
__global__ void k(int *p) { *p = 1; }
int main() {
  Buffer<int> d(1);
  k<<<1, 1>>>(d.p), d.get();
  static char space[1 << 16];
  stack_t stack = {space, 0, sizeof space}, now;
  sigaltstack(&stack, nullptr);
  struct sigaction action = {}, seen;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = [](int, siginfo_t *info, void *) {
    if (info->si_addr != page)
      _Exit(3);
    handled = handled + 1, mprotect(page, 4096, PROT_READ | PROT_WRITE);
  };
  sigaction(SIGSEGV, &action, nullptr);
  page = (char *)mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int *p : {d.p, (int *)16}) {
    k<<<1, 1>>>(p), puts(cudaGetErrorName(cudaDeviceSynchronize()));
    mprotect(page, 4096, PROT_NONE), *(volatile char *)page = 1;
    sigaction(SIGSEGV, nullptr, &seen), sigaltstack(nullptr, &now);
    printf("%d handled, same handler %d, same stack %d\n", handled,
           seen.sa_sigaction == action.sa_sigaction, now.ss_sp == space);
  }
}
