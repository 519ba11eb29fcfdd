// Correct: threads that have returned are not waited for at a later __syncthreads.
// tool: none
#include <cstdio>
#include <vector>

__global__ void reverse(const int *in, int *out, int count) {
  __shared__ int tile[96];
  int t = threadIdx.x;
  if (t >= count)
    return; // half of one warp and all of another leave here
  tile[t] = in[t];
  __syncthreads();
  out[t] = tile[count - 1 - t];
}

int main() {
  const int n = 96;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i % 17;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  reverse<<<1, n>>>(in, out, 48);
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
