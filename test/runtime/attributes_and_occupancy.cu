// Device limits common to sm_80 and later, per-kernel attributes and occupancy answers.
// RUN: %check-case
#include <cstdio>

__global__ void plain(int *out) { *out = 1; }
__global__ void __launch_bounds__(96) bounded(int *out) { *out = 2; }
template <int N> __global__ void tiled(int *out) {
  __shared__ int tile[N];
  tile[threadIdx.x] = *out;
  __syncthreads();
  *out = tile[N - 1 - threadIdx.x];
}
static void not_a_kernel() {}

static void describe(const char *what, const void *kernel) {
  cudaFuncAttributes a = {};
  cudaError_t e = cudaFuncGetAttributes(&a, kernel);
  printf("%-10s %s maxThreads=%d static=%zu maxDynamic=%d ptx=%d hasRegisters=%d\n", what,
         cudaGetErrorName(e), a.maxThreadsPerBlock, a.sharedSizeBytes, a.maxDynamicSharedSizeBytes,
         a.ptxVersion, a.numRegs > 0);
}

int main() {
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  printf("warp=%d block=%d (%d %d %d) grid=(%d %d %d)\n", p.warpSize, p.maxThreadsPerBlock,
         p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2], p.maxGridSize[0],
         p.maxGridSize[1], p.maxGridSize[2]);
  printf("shared=%zu constant=%zu registers=%d threadsPerSM=%d blocksPerSM=%d\n",
         p.sharedMemPerBlock, p.totalConstMem, p.regsPerBlock, p.maxThreadsPerMultiProcessor,
         p.maxBlocksPerMultiProcessor);
  printf("unified=%d managed=%d mapHost=%d cooperative=%d\n", p.unifiedAddressing, p.managedMemory,
         p.canMapHostMemory, p.cooperativeLaunch);
  int sms = 0;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  printf("attribute agrees with property: %d\n", sms == p.multiProcessorCount);

  describe("plain", (void *)plain);
  describe("bounded", (void *)bounded);
  describe("tiled<64>", (void *)tiled<64>);
  describe("tiled<512>", (void *)tiled<512>);
  cudaFuncSetAttribute(tiled<64>, cudaFuncAttributeMaxDynamicSharedMemorySize, 70000);
  describe("opted in", (void *)tiled<64>);
  cudaFuncAttributes unused;
  printf("host function: %s\n",
         cudaGetErrorName(cudaFuncGetAttributes(&unused, (void *)not_a_kernel)));

  int blocks = -1, grid = -1, block = -1;
  for (int threads : {1, 32, 65, 128, 700, 1024, 1025}) {
    cudaError_t e = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, plain, threads, 0);
    printf("blocks of %d per SM: %d %s\n", threads, blocks, cudaGetErrorName(e));
  }
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, plain, 32, 40000);
  printf("shared memory limits occupancy: %d\n", blocks >= 1 && blocks <= 5);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, plain);
  printf("suggested block=%d, blocks per SM=%d\n", block, grid / sms);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded);
  printf("suggested block within bounds: %d\n", block);
  return 0;
}
