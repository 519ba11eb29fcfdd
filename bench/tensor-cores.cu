// Times a plain GEMM of ldmatrix and mma, in half and in int8, beside cublasSgemm of the same
// order.
//
//   cucc -O3 -arch=sm_80 tensor-cores.cu -lcublas && ./a.out [order...]
#include <cublas_v2.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

// A block of eight warps computes 128 x 128 elements, from 64 bytes of each row at a time. A warp
// computes 64 x 32 of them.
constexpr int kTile = 128, kRowBytes = 64, kPadding = 16, kThreads = 256;

__device__ void loadMatrices(unsigned (&words)[4], const void *row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}

#define MULTIPLY_ADD(Sum, constraint, form)                                                        \
  __device__ void multiplyAdd(Sum(&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {      \
    asm volatile("mma.sync.aligned." form                                                          \
                 " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                \
                 : constraint(c[0]), constraint(c[1]), constraint(c[2]), constraint(c[3])          \
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));                  \
  }
MULTIPLY_ADD(float, "+f", "m16n8k16.row.col.f32.f16.f16.f32")
MULTIPLY_ADD(int, "+r", "m16n8k32.row.col.s32.s8.s8.s32")

/// Computes c = a * transpose(b).
template <class T, class Sum> __global__ void gemm(const T *a, const T *b, Sum *c, int n) {
  __shared__ __align__(16) char left[kTile][kRowBytes + kPadding],
      right[kTile][kRowBytes + kPadding];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int top = warp / 4 * 64, first = warp % 4 * 32;
  a += blockIdx.y * kTile * n;
  b += blockIdx.x * kTile * n;
  Sum sums[4][4][4] = {};
  for (int k = 0; k < n; k += kRowBytes / sizeof(T)) {
#pragma unroll
    for (int row = threadIdx.x / 4; row < kTile; row += kThreads / 4) {
      reinterpret_cast<uint4 *>(left[row])[lane % 4] =
          reinterpret_cast<const uint4 *>(a + row * n + k)[lane % 4];
      reinterpret_cast<uint4 *>(right[row])[lane % 4] =
          reinterpret_cast<const uint4 *>(b + row * n + k)[lane % 4];
    }
    __syncthreads();
#pragma unroll
    for (int byte = 0; byte < kRowBytes; byte += 32) {
      unsigned ofA[4][4], ofB[2][4];
#pragma unroll
      for (int i = 0; i < 4; ++i)
        loadMatrices(ofA[i], &left[top + 16 * i + lane % 16][byte + lane / 16 * 16]);
#pragma unroll
      for (int j = 0; j < 2; ++j)
        loadMatrices(ofB[j],
                     &right[first + 16 * j + lane / 16 * 8 + lane % 8][byte + lane / 8 % 2 * 16]);
#pragma unroll
      for (int i = 0; i < 16; ++i)
        multiplyAdd(sums[i / 4][i % 4], ofA[i / 4], ofB[i / 2 % 2][i % 2 * 2],
                    ofB[i / 2 % 2][i % 2 * 2 + 1]);
    }
    __syncthreads();
  }
  c += (blockIdx.y * kTile + top + lane / 4) * n + blockIdx.x * kTile + first + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < 64; ++i)
    c[(i / 16 * 16 + i / 2 % 2 * 8) * n + i / 4 % 4 * 8 + i % 2] = sums[i / 16][i / 4 % 4][i % 4];
}

/// Returns the seconds of the fastest run within about two seconds.
template <class Run> static double fastest(Run run) {
  using Clock = std::chrono::steady_clock;
  double best = 1e9;
  for (const auto end = Clock::now() + std::chrono::seconds(2); Clock::now() < end;) {
    const auto start = Clock::now();
    run();
    if (cudaDeviceSynchronize() != cudaSuccess)
      exit(1);
    best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

template <class T> static T *managed(const std::vector<int> &values) {
  T *copy = nullptr;
  cudaMallocManaged(&copy, values.size() * sizeof(T));
  std::copy(values.begin(), values.end(), copy);
  return copy;
}

int main(int argc, char **argv) {
  std::vector<int> orders = {256, 1152};
  if (argc > 1)
    orders.resize(argc - 1), std::transform(argv + 1, argv + argc, orders.begin(), atoi);
  cublasHandle_t blas = nullptr;
  cublasCreate(&blas);
  std::mt19937 random(std::random_device{}());
  for (const int n : orders) {
    if (n <= 0 || n % kTile != 0)
      return fprintf(stderr, "an order must be a multiple of %d\n", kTile), 1;
    // The elements are small integers, so that every type gives the same, exact sums.
    std::vector<int> a(n * n), b(n * n), zeros(n * n);
    for (auto *matrix : {&a, &b})
      std::generate(matrix->begin(), matrix->end(), [&] { return int(random() % 31) - 15; });
    float *x = managed<float>(a), *y = managed<float>(b), *want = managed<float>(zeros);
    const float one = 1, zero = 0;
    const double baseline = fastest([&] {
      cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, y, n, x, n, &zero, want, n);
    });
    printf("order %d: cublasSgemm %.3g ms", n, 1e3 * baseline);
    auto measure = [&](const char *type, auto *left, auto *right, auto *sums) {
      const double seconds =
          fastest([&] { gemm<<<dim3(n / kTile, n / kTile), kThreads>>>(left, right, sums, n); });
      if (!std::equal(sums, sums + n * n, want))
        fprintf(stderr, "the product in %s is wrong\n", type), exit(1);
      printf(", %s %.3g ms (%.3g%%)", type, 1e3 * seconds, 100 * baseline / seconds);
    };
    measure("half", managed<__half>(a), managed<__half>(b), managed<float>(zeros));
    measure("int8", managed<int8_t>(a), managed<int8_t>(b), managed<int>(zeros));
    printf("\n");
  }
}
