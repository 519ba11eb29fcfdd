// A warp reduction through volatile shared memory relies on lanes running in lockstep.
// tool: racecheck
#include <cstdio>
#include <vector>

__global__ void warp_sum(const int *in, int *out) {
  __shared__ volatile int partial[32];
  int lane = threadIdx.x;
  partial[lane] = in[lane];
  __syncwarp();
  for (int step = 16; step > 0; step /= 2) {
    if (lane < step)
      partial[lane] += partial[lane + step]; // BUG: shared race within a warp
  }
  if (lane == 0)
    out[0] = partial[0];
}

int main() {
  const int n = 32;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i % 17;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  warp_sum<<<1, n>>>(in, out);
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
