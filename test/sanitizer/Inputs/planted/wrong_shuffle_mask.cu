// Seventeen lanes call a shuffle whose mask names only sixteen of them.
// tool: synccheck
#include <cstdio>
#include <vector>

__global__ void subtract_first(const int *in, int *out, int last, unsigned mask) {
  int lane = threadIdx.x;
  if (lane <= last) {
    int value = in[lane];
    int first = __shfl_sync(mask, value, 0); // BUG: calling lane not in the mask
    out[lane] = value - first;
  }
}

int main() {
  const int n = 32;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i + 5;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  const int last = 16;
  subtract_first<<<1, n>>>(in, out, last, (1u << last) - 1);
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
