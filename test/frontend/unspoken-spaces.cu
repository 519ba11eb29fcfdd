// Spaces that a later declaration adds, names that are no use, and values that the host can read.
// RUN: cucc %s -o %t 2>&1 | count 0
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 1 2 4 5 6
// CHECK-NEXT: 8 7 13
// CHECK-NEXT: null
// CHECK-NEXT: 3 9 9
// CHECK-NEXT: 0 11 13 15 one
#include <cstdio>

// A declaration adds a space to a function that has been called or defined already.
int calledFirst();
int definedFirst() { return 2; }
__host__ __device__ int definedFirst();
__device__ int definedForDevice() { return 3; }
__host__ int definedForDevice();

// Device code may name a host variable where it does not use it.
struct Limits {
  static const int most = 4;
  __device__ static int least() { return 5; }
} limits;
int hostVariable;
template <bool OnHost> __device__ int choose() { return OnHost ? hostVariable : 6; }

struct Doubler {
  __device__ int operator()(int x) const { return 2 * x; }
};
#pragma nv_exec_check_disable
__host__ __device__ int unchecked(Doubler doubler) { return doubler(4); }

// Host code may construct with a __device__ constructor where it does not spell the call.
struct Part {
  __device__ Part() : value(9) {}
  __device__ Part(int value) : value(value) {}
  int value;
};
struct Whole {
  Whole() {}
  Part part;
};
struct Pair {
  Part parts[2];
};

// The host reads the initial value of a const device variable, and zero from any other.
struct Point {
  int x, y;
};
__device__ int variable = 1;
__constant__ const int kTable[] = {10, 11};
static __device__ constexpr Point kPoint = {12, 13};
template <class T> __device__ constexpr T kPerType[] = {14, 15};
__device__ const char *const kNames[] = {"zero", "one"};
__host__ __device__ int second(const Point &point) { return point.y; }

__global__ void kernel(Part part, size_t tooMany, char **sink) {
  printf("%d %d %d %d %d\n", calledFirst(), definedFirst(), limits.most, limits.least(),
         choose<false>());
  printf("%d %d %d\n", unchecked({}), part.value, second(kPoint));
  char *memory = new char[tooMany];
  *sink = memory;
  printf("%s\n", memory ? "allocated" : "null");
}

__host__ __device__ int calledFirst() { return 1; }

int main(int one, char **) {
  char **sink;
  cudaMalloc(&sink, sizeof *sink);
  kernel<<<1, 1>>>(7, size_t(1) << 30, sink);
  cudaDeviceSynchronize();
  Whole whole;
  Pair pair{};
  printf("%d %d %d\n", definedForDevice(), whole.part.value, pair.parts[1].value);
  printf("%d %d %d %d %s\n", variable, kTable[one], second(kPoint), kPerType<int>[one],
         kNames[one]);
}
