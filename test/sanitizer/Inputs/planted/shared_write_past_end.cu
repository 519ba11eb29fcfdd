// The launch leaves no room in dynamic shared memory for the halo element.
// tool: memcheck
#include <cstdio>
#include <vector>

__global__ void add_left_neighbour(const int *in, int *out) {
  extern __shared__ int tile[];
  int t = threadIdx.x;
  int value = in[t];
  if (t == 0)
    tile[0] = 0;
  tile[t + 1] = value; // BUG: shared out-of-bounds write
  __syncthreads();
  out[t] = tile[t] + value;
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

  add_left_neighbour<<<1, n, n * sizeof(int)>>>(in, out);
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
