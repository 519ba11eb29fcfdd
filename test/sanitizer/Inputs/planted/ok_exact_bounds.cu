// Correct: reaches the last element exactly, uses aligned vectors and leaves padding unread.
// tool: none
#include <cstdio>
#include <vector>

// Forms a pointer one past the end without reading through it.
__global__ void difference(const int *in, int *scratch, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  const int *next = in + i + 1;
  scratch[i] = (next == in + n ? 0 : *next) - in[i];
}

__global__ void copy_vectors(const int *scratch, int *out, int n) {
  int i = 4 * threadIdx.x;
  if (i + 4 <= n) {
    *reinterpret_cast<int4 *>(out + i) = *reinterpret_cast<const int4 *>(scratch + i);
  } else {
    for (; i < n; i++)
      out[i] = scratch[i];
  }
}

int main() {
  const int n = 250;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = i % 17;

  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(int));

  int *scratch; // written only by a kernel, and only in part
  cudaMalloc(&scratch, 2 * n * sizeof(int));
  difference<<<(n + 63) / 64, 64>>>(in, scratch, n);
  copy_vectors<<<1, 64>>>(scratch, out, n);
  cudaFree(scratch);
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
