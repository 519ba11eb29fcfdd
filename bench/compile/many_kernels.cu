// 96 kernels of the kinds in a neural-network library: the cost of each kernel's code.
#include <cmath>

template <class T> __device__ T warpSum(T value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

template <class T, int kThreads> __device__ T blockSum(T value) {
  __shared__ T partial[kThreads / 32];
  value = warpSum(value);
  __syncthreads();
  if (threadIdx.x % 32 == 0)
    partial[threadIdx.x / 32] = value;
  __syncthreads();
  return warpSum(threadIdx.x % 32 < kThreads / 32 ? partial[threadIdx.x % 32] : T(0));
}

template <class T, int kUnroll> __global__ void gelu(const T *in, T *out, int n) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * kUnroll;
#pragma unroll
  for (int i = first; i < first + kUnroll; ++i)
    if (i < n)
      out[i] = in[i] / 2 * (1 + tanh(T(0.79788) * (in[i] + T(0.044715) * in[i] * in[i] * in[i])));
}

template <class T, int kThreads> __global__ void softmax(const T *in, T *out, int n) {
  T sum = 0;
  for (int i = threadIdx.x; i < n; i += kThreads)
    sum += exp(in[blockIdx.x * n + i]);
  sum = blockSum<T, kThreads>(sum);
  for (int i = threadIdx.x; i < n; i += kThreads)
    out[blockIdx.x * n + i] = exp(in[blockIdx.x * n + i]) / sum;
}

template <class T, int kThreads> __global__ void layerNorm(const T *in, T *out, int n) {
  const T *row = in + blockIdx.x * n;
  T sum = 0, squares = 0;
  for (int i = threadIdx.x; i < n; i += kThreads) {
    sum += row[i];
    squares += row[i] * row[i];
  }
  T mean = blockSum<T, kThreads>(sum) / n;
  T scale = rsqrt(blockSum<T, kThreads>(squares) / n - mean * mean + T(1e-5));
  for (int i = threadIdx.x; i < n; i += kThreads)
    out[blockIdx.x * n + i] = (row[i] - mean) * scale;
}

template <class T, int kTile> __global__ void square(const T *in, T *out, int n) {
  __shared__ T left[kTile][kTile], right[kTile][kTile];
  int x = blockIdx.x * kTile + threadIdx.x, y = blockIdx.y * kTile + threadIdx.y;
  T sum = 0;
  for (int start = 0; start < n; start += kTile) {
    left[threadIdx.y][threadIdx.x] = in[y * n + start + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = in[(start + threadIdx.y) * n + x];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTile; ++k)
      sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  out[y * n + x] = sum;
}

template <class T, int kRadius> __global__ void blur(const T *in, T *out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  T sum = 0;
  for (int dy = -kRadius; dy <= kRadius; ++dy)
    for (int dx = -kRadius; dx <= kRadius; ++dx)
      sum += in[min(max(y + dy, 0), n - 1) * n + min(max(x + dx, 0), n - 1)];
  out[y * n + x] = sum / ((2 * kRadius + 1) * (2 * kRadius + 1));
}

template <class T, int kBins> __global__ void histogram(const T *in, T *out, int n) {
  __shared__ unsigned bins[kBins];
  for (int i = threadIdx.x; i < kBins; i += blockDim.x)
    bins[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[unsigned(in[i] * kBins) % kBins], 1);
  __syncthreads();
  for (int i = threadIdx.x; i < kBins; i += blockDim.x)
    atomicAdd(&out[i], T(bins[i]));
}

template <class T, int kSize> void launchUpTo(const T *in, T *out, int n) {
  gelu<T, kSize><<<n, 128>>>(in, out, n);
  softmax<T, 32 * kSize><<<n, 32 * kSize>>>(in, out, n);
  layerNorm<T, 32 * kSize><<<n, 32 * kSize>>>(in, out, n);
  square<T, 4 * kSize><<<dim3(n, n), dim3(4 * kSize, 4 * kSize)>>>(in, out, n);
  blur<T, kSize><<<dim3(n, n), 128>>>(in, out, n);
  histogram<T, 64 * kSize><<<n, 128>>>(in, out, n);
  if constexpr (kSize > 1)
    launchUpTo<T, kSize - 1>(in, out, n);
}

template void launchUpTo<float, 8>(const float *, float *, int);
template void launchUpTo<double, 8>(const double *, double *, int);
