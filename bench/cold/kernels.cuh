// Ten families of kernels, each a template over an element type and a function `F` of one element.
// All values are small integers, so that every type and every order of additions gives one result.
#pragma once

constexpr int kThreads = 128;
constexpr unsigned kAllLanes = ~0U;

/// Hashes an integer to one below 16. A larger `kRounds` makes a longer kernel.
template <int kRounds> struct Hash {
  template <class T> __host__ __device__ static T of(T value) {
    unsigned bits = static_cast<unsigned>(value);
#pragma unroll
    for (int round = 0; round < kRounds; ++round)
      bits = bits & 4 ? bits * 2654435761U + round : (bits ^ bits >> 7) + 40503U;
    return static_cast<T>(bits >> 3 & 15);
  }
};

__device__ inline int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class T> __device__ T warpSum(T value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(kAllLanes, value, distance);
  return value;
}

template <class T, class F> __global__ void map(const T *in, T *out, int count) {
  for (int i = globalIndex(); i < count; i += gridDim.x * blockDim.x)
    out[i] = F::of(in[i]);
}

template <class T, class F> __global__ void stencil(const T *in, T *out, int count) {
  const int i = globalIndex();
  if (i < count)
    out[i] = F::of(in[max(i - 1, 0)] + in[i] + in[min(i + 1, count - 1)]);
}

template <class T, class F> __global__ void blockSums(const T *in, T *out, int count) {
  __shared__ T parts[kThreads];
  parts[threadIdx.x] = globalIndex() < count ? F::of(in[globalIndex()]) : 0;
  for (int half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      parts[threadIdx.x] += parts[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    out[blockIdx.x] = parts[0];
}

template <class T, class F> __global__ void addWarpSums(const T *in, T *out, int /*count*/) {
  out[globalIndex()] = in[globalIndex()] + warpSum(F::of(in[globalIndex()]));
}

template <class T, class F> __global__ void scanBlocks(const T *in, T *out, int /*count*/) {
  __shared__ T totals[kThreads / 32];
  T sum = F::of(in[globalIndex()]);
  for (int distance = 1; distance < 32; distance *= 2)
    if (const T below = __shfl_up_sync(kAllLanes, sum, distance); threadIdx.x % 32 >= distance)
      sum += below;
  if (threadIdx.x % 32 == 31)
    totals[threadIdx.x / 32] = sum;
  __syncthreads();
  for (int warp = 0; warp < threadIdx.x / 32; ++warp)
    sum += totals[warp];
  out[globalIndex()] = sum;
}

template <class T, class F> __global__ void sortBlocks(const T *in, T *out, int /*count*/) {
  __shared__ T keys[kThreads];
  const unsigned self = threadIdx.x;
  keys[self] = F::of(in[globalIndex()]);
  for (unsigned run = 2; run <= kThreads; run *= 2)
    for (unsigned distance = run / 2; distance > 0; distance /= 2) {
      __syncthreads();
      const unsigned other = self ^ distance;
      if (other > self && (keys[self] > keys[other]) == !(self & run)) {
        const T key = keys[self];
        keys[self] = keys[other];
        keys[other] = key;
      }
    }
  __syncthreads();
  out[globalIndex()] = keys[self];
}

/// Multiplies each block's 8 by 16 matrix by the 16 by 16 matrix whose rows repeat it.
template <class T, class F> __global__ void multiplyTiles(const T *in, T *out, int /*count*/) {
  __shared__ T tile[8][16];
  const int row = threadIdx.x / 16, column = threadIdx.x % 16;
  tile[row][column] = F::of(in[globalIndex()]);
  __syncthreads();
  T sum = 0;
  for (int k = 0; k < 16; ++k)
    sum += tile[row][k] * tile[k % 8][column];
  out[globalIndex()] = sum;
}

template <class T, class F> __global__ void histogram(const T *in, T *out, int count) {
  __shared__ int bins[16];
  if (threadIdx.x < 16)
    bins[threadIdx.x] = 0;
  __syncthreads();
  if (globalIndex() < count)
    atomicAdd(&bins[static_cast<int>(F::of(in[globalIndex()]))], 1);
  __syncthreads();
  if (threadIdx.x < 16)
    atomicAdd(&out[threadIdx.x], static_cast<T>(bins[threadIdx.x]));
}

/// Each thread's loop has a length that depends on its data.
template <class T, class F> __global__ void iterate(const T *in, T *out, int count) {
  if (globalIndex() >= count)
    return;
  T value = in[globalIndex()];
  for (int left = static_cast<int>(value) % 8; left > 0; --left)
    value = F::of(value + left);
  out[globalIndex()] = value;
}

constexpr int kLocks = 1024;
static __device__ int locks[kLocks];

template <class T, class F> __global__ void addUnderLocks(const T *in, T *out, int /*count*/) {
  const int slot = globalIndex() % kLocks;
  while (atomicCAS(&locks[slot], 0, 1) != 0) {
  }
  __threadfence();
  static_cast<volatile T *>(out)[slot] =
      static_cast<volatile T *>(out)[slot] + F::of(in[globalIndex()]);
  __threadfence();
  atomicExch(&locks[slot], 0);
}
