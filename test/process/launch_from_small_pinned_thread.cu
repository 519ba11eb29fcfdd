// A thread with a small stack, pinned to one CPU, makes the first CUDA call and runs a kernel with a large frame; its affinity stays.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/launch_from_small_pinned_thread.expected -
#include "case.h"
#include <pthread.h>
#include <sched.h>

__global__ void k(int *p, int n) {
  volatile int big[6000];
  for (int i = 0; i < n; ++i)
    big[i] = i + threadIdx.x;
  p[threadIdx.x] = big[n - 1 - threadIdx.x * 7];
}
void *body(void *) {
  cpu_set_t one, after;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  Buffer<int> d(32);
  for (int i = 0; i < 20; ++i)
    k<<<1, 32>>>(d.p, 6000), d.get();
  show("values", d.get());
  sched_getaffinity(0, sizeof after, &after);
  printf("still pinned %d\n", CPU_EQUAL(&one, &after));
  return nullptr;
}
int main() {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes), pthread_attr_setstacksize(&attributes, 112 << 10);
  pthread_create(&thread, &attributes, body, nullptr), pthread_join(thread, nullptr);
}
