// Host code reads a result straight through a cudaMalloc pointer.
// tool: none
#include <cstdio>
#include <vector>

__global__ void total(const int *in, int *out) { atomicAdd(out, in[threadIdx.x]); }

static int total_of(const int *in, int *out, int n) {
  total<<<1, n>>>(in, out);
  cudaDeviceSynchronize();
  return *out; // BUG: host dereference of a device pointer
}

int main() {
  const int n = 64;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i % 17;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  printf("total: %d\n", total_of(in, out, n));
  printf("status: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));

  cudaMemcpy(host.data(), out, n * sizeof(int), cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (int value : host)
    hash = hash * 31 + value;
  printf("first=%d hash=%08x\n", host[0], hash);

  cudaFree(in);
  cudaFree(out);
  return 0;
}
