// CUB at warp, block and device level, including partial tiles and logical warps of 8 lanes.
// RUN: %check-case
#include <cstdio>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <vector>

__global__ void warp_level(const int *in, int *sums, int *prefixes) {
  __shared__ cub::WarpReduce<int>::TempStorage reduce[2];
  __shared__ cub::WarpScan<int, 8>::TempStorage scan[8];
  int t = threadIdx.x;
  int sum = cub::WarpReduce<int>(reduce[t / 32]).Sum(in[t]);
  if (t % 32 == 0)
    sums[t / 32] = sum;
  cub::WarpScan<int, 8>(scan[t / 8]).InclusiveSum(in[t], prefixes[t]);
}

__global__ void block_level(const int *in, int *total, int *prefixes, int *sorted) {
  using Reduce = cub::BlockReduce<int, 96>;
  using Scan = cub::BlockScan<int, 96>;
  using Sort = cub::BlockRadixSort<int, 96, 3>;
  __shared__ union {
    Reduce::TempStorage reduce;
    Scan::TempStorage scan;
    Sort::TempStorage sort;
  } temp;
  int t = threadIdx.x, items[3], scanned[3];
  int sum = Reduce(temp.reduce).Sum(in[t], 70);
  if (t == 0)
    *total = sum;
  __syncthreads();
  for (int i = 0; i < 3; i++)
    items[i] = in[3 * t + i];
  Scan(temp.scan).ExclusiveSum(items, scanned);
  __syncthreads();
  Sort(temp.sort).SortDescending(items);
  for (int i = 0; i < 3; i++) {
    prefixes[3 * t + i] = scanned[i];
    sorted[3 * t + i] = items[i];
  }
}

static void print(const char *what, const int *dev, int n) {
  std::vector<int> v(n);
  cudaError_t e = cudaMemcpy(v.data(), dev, n * sizeof(int), cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (int x : v)
    hash = hash * 31 + x;
  printf("%-24s %s first=%d middle=%d last=%d hash=%08x\n", what, cudaGetErrorName(e), v[0],
         v[n / 2], v[n - 1], hash);
}

// Device-level calls are made twice: once to size the temporary storage, once to run.
template <class F> static void with_storage(F call) {
  void *temp = nullptr;
  size_t bytes = 0;
  call(temp, bytes);
  cudaMalloc(&temp, bytes);
  call(temp, bytes);
  cudaFree(temp);
}

int main() {
  const int n = 20011;
  std::vector<int> host(n);
  for (int i = 0; i < n; i++)
    host[i] = int((i + 1) * 2246822519u >> 20) - 2000;
  int *in, *a, *b, *c;
  for (int **p : {&in, &a, &b, &c})
    cudaMalloc(p, n * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);

  warp_level<<<1, 64>>>(in, a, b);
  print("WarpReduce", a, 2);
  print("WarpScan of 8", b, 64);
  block_level<<<1, 96>>>(in, a, b, c);
  print("BlockReduce of 70", a, 1);
  print("BlockScan", b, 288);
  print("BlockRadixSort", c, 288);

  with_storage([&](void *t, size_t &s) { cub::DeviceReduce::Sum(t, s, in, a, n); });
  print("DeviceReduce", a, 1);
  with_storage([&](void *t, size_t &s) { cub::DeviceScan::InclusiveSum(t, s, in, a, n); });
  print("DeviceScan", a, n);
  with_storage([&](void *t, size_t &s) { cub::DeviceRadixSort::SortPairs(t, s, in, b, a, c, n); });
  print("DeviceRadixSort keys", b, n);
  print("DeviceRadixSort values", c, n);
  size_t too_few = 1;
  printf("too little storage: %s\n",
         cudaGetErrorName(cub::DeviceScan::InclusiveSum(b, too_few, in, a, n)));
  return 0;
}
