static __device__ int scale = 7;
extern __device__ int offset;
__device__ int calls;

static __device__ __noinline__ int adjust(int x) { return x + scale + offset; }

__device__ int calledBack(int x);

__device__ int reversedInBlock(int x) {
  __shared__ int cells[64];
  atomicAdd(&calls, 1);
  cells[threadIdx.x] = calledBack(x);
  __syncthreads();
  return adjust(cells[blockDim.x - 1 - threadIdx.x]);
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
