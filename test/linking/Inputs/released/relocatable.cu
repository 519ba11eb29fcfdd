// The source of relocatable.o.
__device__ int calls;
extern __device__ int offset;
__device__ int twice(int value);

__device__ int exchange(int value) {
  __shared__ int slots[32];
  slots[threadIdx.x] = value;
  __syncthreads();
  atomicAdd(&calls, 1);
  return slots[threadIdx.x ^ 1];
}

__global__ void callsBack(int *out) { out[threadIdx.x] = twice(threadIdx.x) + offset; }
