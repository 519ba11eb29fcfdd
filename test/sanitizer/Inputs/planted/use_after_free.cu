// A kernel reads a table of weights that the host has already freed.
// tool: memcheck
#include <cstdio>
#include <vector>

__global__ void weigh(const int *in, const int *weights, int *out) {
  int t = threadIdx.x;
  int weight = weights[t % 4]; // BUG: use after free
  out[t] = in[t] * weight;
}

static int *make_weights() {
  const int host[4] = {1, 2, 3, 4};
  int *weights;
  cudaMalloc(&weights, sizeof host);
  cudaMemcpy(weights, host, sizeof host, cudaMemcpyHostToDevice);
  return weights;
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

  int *weights = make_weights();
  cudaFree(weights);
  weigh<<<1, n>>>(in, weights, out);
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
