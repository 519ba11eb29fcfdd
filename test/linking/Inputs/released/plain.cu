// The source of plain.o.
__device__ int total = 100;
__constant__ int factor = 1;
__managed__ int launches;

template <int N> __global__ void reverseAndSum(int *out) {
  __shared__ int tile[N];
  tile[threadIdx.x] = threadIdx.x * factor;
  __syncthreads();
  out[threadIdx.x] = tile[N - 1 - threadIdx.x];
  atomicAdd(&total, out[threadIdx.x]);
  if (threadIdx.x == 0)
    ++launches;
}

extern "C" int runPlain(int *out, int by, int *launchCount) {
  int result = 0;
  cudaMemcpyToSymbol(factor, &by, sizeof by);
  reverseAndSum<32><<<1, 32>>>(out);
  cudaMemcpyFromSymbol(&result, total, sizeof result);
  *launchCount = launches;
  return result;
}
