// Spellings of launches, lambdas and templates that nvcc accepts and Clang does not.
// RUN: %cucc %s -o %t && %t | FileCheck %s --match-full-lines
#include <cstdio>
#include <type_traits>

// clang-format off
__global__ void sizes(int tag) {
  if (blockIdx.x == 0 && threadIdx.x == 0)
    printf("%d: %d %d\n", tag, gridDim.x, blockDim.x);
}

template <class... Sizes> void launchWith(Sizes... given) {
  sizes<<<given...>>>(1);
  sizes<<<(given + 1)..., 0>>>(2);
  sizes<<<sizeof...(given), 1>>>(3);
  ((sizes<<<given, 1>>>(4)), ...);
}

template <class T> __global__ void generic(T) { printf("generic\n"); }
template <class T> auto launchIfValid(T x) -> decltype(generic(x)) { generic<<<1, 1>>>(x); }
static_assert(std::is_void<decltype(sizes(0))>::value, "");

template <class T> class Key { friend class T; int secret = 5; };
template <class T> class Lock { friend struct T::Owner; int secret = 6; };
struct Holder;
struct Traits { typedef Holder Owner; };
struct Holder {
  __device__ int open() { return Key<Holder>().secret + Lock<Traits>().secret; }
};

template <int *Counter = NULL> struct Counted { enum { isCounted = Counter != nullptr }; };

template <int Bits> struct Mask { enum { high = -1 << Bits }; };

struct Dangling {
  const int &unused;
  int value = 7;
  __device__ Dangling() : unused(1) {}
};

__global__ void kernel(int n) {
  auto next = [n]() mutable __attribute__((always_inline)) { return ++n; };
  auto twice = [](int x) noexcept __attribute__((noinline, cold)) -> int { return 2 * x; };
  int sum = 0;
#pragma unroll 0xffffffff
  for (int i = 0; i < 3; ++i)
    sum += twice(next());
  printf("%d %d %d %d %d\n", sum, Holder().open(), Counted<>::isCounted, Mask<4>::high,
         Dangling().value);
  int calls = 0;
  printf("block %d %d %d, pixel %d %d %d, ", blockDim, make_int3(5 + calls++, 6, 7));
  printf("%d call\n", calls);
}

int main() {
  // CHECK: 1: 2 3
  // CHECK-NEXT: 2: 3 4
  // CHECK-NEXT: 3: 2 1
  // CHECK-NEXT: 4: 2 1
  // CHECK-NEXT: 4: 3 1
  launchWith(2, 3);
  // CHECK-NEXT: generic
  launchIfValid(1.f);
  // CHECK-NEXT: 18 11 0 -16 7
  // CHECK-NEXT: block 1 1 1, pixel 5 6 7, 1 call
  kernel<<<1, 1>>>(1);
  cudaDeviceSynchronize();
}
