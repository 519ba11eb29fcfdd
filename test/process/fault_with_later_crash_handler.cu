// The program installs a SIGSEGV handler after its first CUDA call; a kernel's fault is still an
// error code.
// RUN: %check-case
// FINDS: wild-address
#include <csignal>
#include <cstdio>
#include <unistd.h>
__global__ void k(int *p) { *p = 1; }

int main() {
  cudaFree(0);
  signal(SIGSEGV, [](int) {
    puts("host handler ran");
    fflush(stdout);
    _exit(0);
  });
  k<<<1, 1>>>(nullptr);
  printf("%d\n", cudaDeviceSynchronize());
}
