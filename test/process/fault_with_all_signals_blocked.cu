// The program blocks every signal; a kernel's bad address is still an error, not a crash.
// RUN: %check-case
// FINDS: wild-address
#include <csignal>
#include <cstdio>
__global__ void k(int *p) { *p = 1; }

int main() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  k<<<1, 1>>>(nullptr);
  printf("%d\n", cudaDeviceSynchronize());
}
