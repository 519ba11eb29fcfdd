// cuda_runtime.h's typed overloads of the batch calls, with one attribute or place for all.
// RUN: %cucc %s -o %t && %t | diff - %S/batch_overloads.expected
#include <cstdio>

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  int *from[1], *to[1];
  size_t bytes[] = {4};
  cudaMallocManaged(&from[0], 4);
  cudaMallocManaged(&to[0], 4);
  *from[0] = 5;
  cudaMemcpyAttributes attributes{};
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  printf("copy %d\n", cudaMemcpyBatchAsync(to, from, bytes, 1, attributes, stream));
  cudaMemLocation host{cudaMemLocationTypeHost, 0};
  printf("prefetch %d\n", cudaMemPrefetchBatchAsync(to, bytes, 1, host, 0, stream));
  cudaStreamSynchronize(stream);
  printf("%d\n", *to[0]);
}
