// A profiling timer's handler, with a large frame, runs while kernels with barriers do.
// RUN: %check-case
#include <csignal>
#include <cstdio>
#include <sys/time.h>
void tick(int) {
  volatile char frame[200000];
  for (int i = sizeof frame - 1; i >= 0; i -= 1000)
    frame[i] = 1;
}
__global__ void k(int *o) {
  int n = 0;
  for (int i = 0; i < 300; ++i)
    n = __syncthreads_count(i >= 0);
  *o = n;
}

int main() {
  int *o;
  cudaMallocManaged(&o, 4);
  signal(SIGALRM, tick);
  itimerval every = {{0, 500}, {0, 500}}, never = {};
  setitimer(ITIMER_REAL, &every, nullptr);
  for (int i = 0; i < 20; ++i)
    k<<<8, 256>>>(o);
  int e = cudaDeviceSynchronize();
  setitimer(ITIMER_REAL, &never, nullptr);
  printf("%d %d\n", e, *o);
}
