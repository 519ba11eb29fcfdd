// The last error is per host thread, survives later successes, and only a get clears it.
// RUN: %check-case
#include <cstdio>
#include <thread>

#define SHOW(call) printf("  %-44s %s\n", #call, cudaGetErrorName(call))

__global__ void nothing() {}

int main() {
  void *p;
  puts("peek keeps, get clears");
  SHOW(cudaGetLastError());
  SHOW(cudaSetDevice(99));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());

  puts("a success neither clears nor reports an earlier error");
  SHOW(cudaMalloc(&p, size_t(1) << 50));
  SHOW(cudaMalloc(&p, 16));
  nothing<<<1, 1>>>();
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());

  puts("the newest error wins");
  SHOW(cudaSetDevice(99));
  SHOW(cudaMalloc(&p, size_t(1) << 50));
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());

  puts("main thread fails");
  SHOW(cudaSetDevice(99));
  std::thread([] {
    void *q;
    puts("second thread");
    SHOW(cudaPeekAtLastError());
    SHOW(cudaMalloc(&q, size_t(1) << 50));
    SHOW(cudaPeekAtLastError());
  }).join();
  puts("main thread again");
  SHOW(cudaGetLastError());

  puts("names and messages");
  for (int code : {0, 1, 2, 9, 101, 400, 600, 700, 710, 719, 12345})
    printf("  %d %s: %s\n", code, cudaGetErrorName((cudaError_t)code),
           cudaGetErrorString((cudaError_t)code));
  return 0;
}
