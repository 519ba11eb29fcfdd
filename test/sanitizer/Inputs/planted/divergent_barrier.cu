// The two warps of a block wait at two different __syncthreads calls.
// tool: synccheck
#include <cstdio>
#include <vector>

__global__ void exchange(const int *in, int *out) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  if (t < 32) {
    tile[t] = in[t];
    __syncthreads(); // BUG: barrier in divergent code
    out[t] = tile[t + 32];
  } else {
    tile[t] = -in[t];
    __syncthreads();
    atomicAdd(&out[t], tile[t - 32]);
  }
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

  exchange<<<1, n>>>(in, out);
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
