// One k-means iteration: each point finds its nearest centre and joins that cluster's running
// sums, through float atomics in shared memory and then in global memory.

#include <cfloat>

// Points are stored feature by feature. A cluster's totals are its feature sums, then its size.
__global__ void assignClusters(int n, int features, int clusters, const float *__restrict__ points,
                               const float *__restrict__ centres, int *__restrict__ membership,
                               float *totals) {
  extern __shared__ float blockTotals[];

  int entries = clusters * (features + 1);
  for (int e = threadIdx.x; e < entries; e += blockDim.x)
    blockTotals[e] = 0.0f;
  __syncthreads();

  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    int nearest = 0;
    float least = FLT_MAX;
    for (int c = 0; c < clusters; ++c) {
      float distance = 0.0f;
      for (int f = 0; f < features; ++f) {
        float difference = points[f * n + i] - centres[c * features + f];
        distance += difference * difference;
      }
      if (distance < least) {
        least = distance;
        nearest = c;
      }
    }
    membership[i] = nearest;
    for (int f = 0; f < features; ++f)
      atomicAdd(&blockTotals[nearest * (features + 1) + f], points[f * n + i]);
    atomicAdd(&blockTotals[nearest * (features + 1) + features], 1.0f);
  }
  __syncthreads();

  for (int e = threadIdx.x; e < entries; e += blockDim.x)
    atomicAdd(&totals[e], blockTotals[e]);
}
