// "For transfers from any host memory to any host memory, the function is fully synchronous."
// RUN: %check-case
#include <cstdio>
#include <unistd.h>

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (size_t bytes : {size_t(4), size_t(1) << 20})
    for (cudaMemcpyKind kind : {cudaMemcpyHostToHost, cudaMemcpyDefault}) {
      int *from, *to;
      cudaMallocHost(&from, bytes);
      cudaMallocHost(&to, bytes);
      *from = 7, *to = 0;
      cudaLaunchHostFunc(stream, [](void *) { usleep(200000); }, nullptr);
      cudaMemcpyAsync(to, from, bytes, kind, stream);
      printf("%zu bytes, kind %d: on return %d", bytes, kind, *(volatile int *)to);
      cudaStreamSynchronize(stream);
      printf(", after the wait %d\n", *to);
    }
}
