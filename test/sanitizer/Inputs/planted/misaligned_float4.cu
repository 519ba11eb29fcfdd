// Rows of six floats are loaded as float4, so every odd row is only 8-byte aligned.
// tool: memcheck
#include <cstdio>
#include <vector>

__global__ void sum_first_four(const float *rows, int width, float *sums) {
  const float *row = rows + threadIdx.x * width;
  float4 v = *reinterpret_cast<const float4 *>(row); // BUG: misaligned access
  sums[threadIdx.x] = v.x + v.y + v.z + v.w;
}

int main() {
  const int height = 32, width = 6;
  std::vector<float> host(height * width);
  for (int i = 0; i < height * width; i++)
    host[i] = i % 17;

  float *rows, *sums;
  cudaMalloc(&rows, host.size() * sizeof(float));
  cudaMalloc(&sums, height * sizeof(float));
  cudaMemcpy(rows, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);

  sum_first_four<<<1, height>>>(rows, width, sums);
  printf("status: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));

  cudaMemcpy(host.data(), sums, height * sizeof(float), cudaMemcpyDeviceToHost);
  printf("sums: %g %g\n", host[0], host[1]);

  cudaFree(rows);
  cudaFree(sums);
  return 0;
}
