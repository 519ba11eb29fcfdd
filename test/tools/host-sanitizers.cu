// GCC's sanitizers on host code: silent on a correct program, and they show the call that copies
// past a host buffer.
// RUN: cucc -g -O1 -Xcompiler -fsanitize=address,-fsanitize=undefined -c %s -o %t.o
// RUN: g++ -fsanitize=address,undefined %t.o -L%prefix/lib64 -lcudart -o %t
// RUN: %on-each-engine %t 2>&1 | FileCheck %s --check-prefix=FINE --implicit-check-not='{{.}}'
// RUN: not %t copy 2>&1 | FileCheck %s
// FINE: 63 7
#include <cstdio>
#include <functional>
#include <vector>

__managed__ int flag;

__global__ void reverse(int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];
  flag = 7;
}

int main(int argc, char **) {
  int *out;
  cudaMalloc(&out, 1024);
  const std::function<void()> launch = [&] { reverse<<<1, 64>>>(out); };
  launch();
  std::vector<int> host(64);
  // CHECK: AddressSanitizer: heap-buffer-overflow
  // CHECK: WRITE of size 260
  // CHECK: in main {{.*}}host-sanitizers.cu:[[@LINE+1]]
  cudaMemcpyAsync(host.data(), out, argc > 1 ? 260 : 256, cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
  printf("%d %d\n", host[0], flag);
}
