// Accesses that SIMD code tests at run time give the host's results, whether the test passes or not.
// Each input ends at the end of a page, or starts at its start, beside a page that cannot be read.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s --match-full-lines
// CHECK: wrong: 0
#include "case.h"

#include <sys/mman.h>

constexpr int kThreads = 640, kPage = 4096, kPages = 8;
__constant__ unsigned char byteTable[203];
__device__ double doubleTable[9];
static unsigned char hostBytes[203];
static double hostDoubles[9];

#ifdef __CUDA_ARCH__
#define TABLE(device, host) device
#else
#define TABLE(device, host) host
#endif

template <class T> __host__ __device__ unsigned read(int form, const T *in, unsigned i, int n) {
  switch (form) {
  case 0:
    return in[i % 3] + 2 * in[i / 5];
  case 1:
    return in[i % n] + 2 * in[i / n];
  case 2:
    return i % 7 < 4 ? in[size_t(i) * n] : 0;
  case 3:
    return in[i < n ? i + kThreads - n : i - n];
  case 4:
    return TABLE(byteTable, hostBytes)[unsigned(in[i]) % 203] +
           TABLE(doubleTable, hostDoubles)[unsigned(in[i]) % 9];
  default:
    const uchar3 pixel = ((const uchar3 *)in)[unsigned(in[i]) % (kThreads * sizeof(T) / 3)];
    return pixel.x + 3 * pixel.y + 5 * pixel.z;
  }
}

template <int kForm, class T> __global__ void reads(const T *in, int n, unsigned *out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  // The results go to a ring, so their stores are in pieces too.
  out[i + n < kThreads ? i + n : i + n - kThreads] = read(kForm, in, i, n);
}

static int wrong;
static char *pages;

template <int kForm, class T> static void compare(int n, int count) {
  for (T *in : {(T *)pages, (T *)(pages + kPages * kPage) - count}) {
    const std::vector<int> values = noise(count, 250);
    std::copy(values.begin(), values.end(), in);
    Buffer<unsigned> out(kThreads);
    reads<kForm><<<kThreads / 128, 128>>>(in, n, out.p);
    const std::vector<unsigned> results = out.get();
    for (int i = 0; i < kThreads; ++i)
      wrong += results[(i + n) % kThreads] != read(kForm, in, i, n);
  }
}

template <class T> static void compareAll() {
  compare<0, T>(0, kThreads / 5);
  for (const int n : {1, 5, 17, 40, 100})
    compare<1, T>(n, std::max(n, (kThreads - 1) / n + 1));
  for (const int n : {0, 1, 3})
    compare<2, T>(n, (kThreads - 1) * n + 1);
  compare<3, T>(37, kThreads);
  compare<4, T>(0, kThreads);
  compare<5, T>(0, kThreads);
}

int main() {
  pages =
      (char *)mmap(nullptr, (kPages + 2) * kPage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) +
      kPage;
  mprotect(pages, kPages * kPage, PROT_READ | PROT_WRITE);
  check(cudaHostRegister(pages, kPages * kPage, cudaHostRegisterDefault));
  for (int i = 0; i < 203; ++i)
    hostBytes[i] = hostDoubles[i % 9] = i * 7 % 251;
  check(cudaMemcpyToSymbol(byteTable, hostBytes, sizeof hostBytes));
  check(cudaMemcpyToSymbol(doubleTable, hostDoubles, sizeof hostDoubles));
  compareAll<unsigned char>();
  compareAll<float>();
  compareAll<long long>();
  printf("wrong: %d\n", wrong);
}
