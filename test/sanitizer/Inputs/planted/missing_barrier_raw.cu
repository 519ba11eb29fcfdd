// Threads read a slot that the previous warp writes, with no __syncthreads between.
// tool: racecheck
#include <cstdio>
#include <vector>

// Running the threads one after another in index order gives the intended answer.
__global__ void add_previous_warp(const int *in, int *out) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  int value = in[t];
  tile[t] = value;
  if (t >= 32)
    value += tile[t - 32]; // BUG: shared race, read after write
  out[t] = value;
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

  add_previous_warp<<<1, n>>>(in, out);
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
