// A guard with <= lets one thread write one element past the end of the output.
// tool: memcheck
#include <cstdio>
#include <vector>

__global__ void shift_right(const int *in, int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= 1 && i <= n) {
    int value = in[i - 1];
    out[i] = value; // BUG: global out-of-bounds write
  }
}

int main() {
  const int n = 250;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i % 17;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  shift_right<<<(n + 63) / 64, 64>>>(in, out, n);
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
