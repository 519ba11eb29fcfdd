// A scratch buffer is allocated for a two-pass filter and never freed.
// tool: memcheck
#include <cstdio>
#include <vector>

__global__ void double_all(const int *in, int *out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

static void quadruple(const int *in, int *out, int n) {
  int *scratch;
  cudaMalloc(&scratch, n * sizeof(int)); // BUG: leak
  double_all<<<1, n>>>(in, scratch);
  double_all<<<1, n>>>(scratch, out);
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

  quadruple(in, out, n);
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
