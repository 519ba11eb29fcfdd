// A tile is refilled while other warps may still be reading its previous contents.
// tool: racecheck
#include <cstdio>
#include <vector>

__global__ void sum_tiles(const int *in, int *out, int tiles) {
  __shared__ int tile[64];
  int t = threadIdx.x, sum = 0;
  for (int k = 0; k < tiles; k++) {
    tile[t] = in[k * 64 + t]; // BUG: shared race, write after read
    __syncthreads();
    sum += tile[t < 32 ? t + 32 : t];
  }
  out[t] = sum;
}

int main() {
  const int n = 256;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i % 17;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  sum_tiles<<<1, 64>>>(in, out, n / 64);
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
