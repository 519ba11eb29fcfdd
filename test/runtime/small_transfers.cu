// A small fill or copy in an idle stream has ended when its call returns, but overtakes nothing.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: idle stream: 0 late
// CHECK: busy stream: 0 before, 7 after
#include "case.h"

__global__ void await(const volatile int *flag) {
  while (!*flag) {
  }
}

int main() {
  volatile int *words;
  check(cudaMallocHost(&words, 2 * sizeof(int)));
  int *const target = const_cast<int *>(words), *const flag = target + 1;
  Buffer<int> source(1);
  cudaStream_t stream;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  check(cudaDeviceSynchronize());
  int late = 0;
  for (int round = 1; round <= 100; ++round) {
    check(cudaMemcpyAsync(source.p, &round, sizeof round, cudaMemcpyDefault, stream));
    check(cudaMemcpyAsync(target, source.p, sizeof round, cudaMemcpyDefault, stream));
    late += words[0] != round;
    check(cudaMemsetAsync(target, 0, 2 * sizeof(int), stream));
    late += words[0] != 0;
  }
  printf("idle stream: %d late\n", late);

  await<<<1, 1, 0, stream>>>(flag);
  check(cudaMemsetAsync(target, 7, 1, stream));
  const int before = words[0];
  words[1] = 1;
  check(cudaStreamSynchronize(stream));
  printf("busy stream: %d before, %d after\n", before, words[0]);
}
