// Correct: one barrier per round suffices with two tiles, and shared atomics do not race.
// tool: none
#include <cstdio>
#include <vector>

__global__ void sum_tiles(const int *in, int *out, int tiles) {
  __shared__ int tile[2][64];
  __shared__ int total;
  __shared__ char flags[64];
  int t = threadIdx.x, sum = 0;
  if (t == 0)
    total = 0;
  flags[t] = t % 3; // neighbouring bytes of one word belong to different threads
  for (int k = 0; k < tiles; k++) {
    tile[k % 2][t] = in[k * 64 + t];
    __syncthreads();
    sum += tile[k % 2][63 - t] + tile[k % 2][0];
  }
  atomicAdd(&total, sum);
  __syncthreads();
  out[t] = total + flags[63 - t];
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
