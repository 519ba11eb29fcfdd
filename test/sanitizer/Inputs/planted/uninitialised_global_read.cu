// A memset is given a count of elements, not bytes, so most totals start undefined.
// tool: initcheck
#include <cstdio>
#include <vector>

__global__ void accumulate(const int *in, int *totals) {
  int t = threadIdx.x;
  int previous = totals[t]; // BUG: uninitialised global read
  totals[t] = previous + in[t];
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

  int *totals;
  cudaMalloc(&totals, n * sizeof(int));
  cudaMemset(totals, 0, n);
  accumulate<<<1, n>>>(in, totals);
  cudaMemcpy(out, totals, n * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaFree(totals);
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
