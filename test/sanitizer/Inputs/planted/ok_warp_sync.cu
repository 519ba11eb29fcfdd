// Correct: __syncwarp between steps, an exact partial mask, and a barrier in a uniform branch.
// tool: none
#include <cstdio>
#include <vector>

__global__ void warp_sums(const int *in, int *out, int active) {
  __shared__ int partial[64];
  int t = threadIdx.x, lane = t % 32, i = blockIdx.x * 64 + t;
  partial[t] = in[i];
  __syncwarp();
  for (int step = 16; step > 0; step /= 2) {
    if (lane < step)
      partial[t] += partial[t + step];
    __syncwarp();
  }
  int value = partial[t - lane];
  if (blockIdx.x == 1) {
    __syncthreads();
    value += partial[t < 32 ? 32 : 0];
  }
  unsigned mask = __ballot_sync(0xffffffff, lane < active);
  if (lane < active)
    value += __shfl_sync(mask, in[i], active - 1);
  out[i] = value;
}

int main() {
  const int n = 128;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i % 17;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  warp_sums<<<2, 64>>>(in, out, 17);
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
