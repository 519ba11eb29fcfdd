// Valid code that resembles what an adapter cures means what it always did, and the cures hold in
// templates and macros.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
#include "case.h"

#include <cstddef>

template <class T> struct Box {
  T value;
};
template <class T> int operator<<(Box<T> box, int count) { return box.value << count; }
// clang-format off
template int operator<< <int>(Box<int>, int);
using Nested = Box<Box<Box<int>> >;
#define LAUNCH(kernel, ...) kernel << <1, 1 >> >(__VA_ARGS__)
// clang-format on

struct Range {
  int low;
  template <int N> __device__ int scaled(int x) const { return N * x; }
};
__device__ int both(bool a, bool b) { return 10 * a + b; }

template <class T> __device__ int comparesTwice(T range, int x) {
  return both(range.low<x, x>(range.low + 5));
}
template <class T> __device__ int lacksKeyword(T range) { return range.scaled<sizeof(T)>(2); }

template <int Count> __device__ int unrolls() {
  int sum = 0;
#pragma unroll Count
  for (int i = 0; i < 4; ++i) {
    sum += i;
#pragma unroll
  }
  return sum;
}

template <class T> __device__ int isSet(T *p) {
  Range range{(int)(p)[0]}, *pointer = &range;
  return p > 0 && (int)(pointer)->low == (int)(range).low;
}

struct Wide {
  char tag;
  long double real;
  std::max_align_t aligned;
  __int128 integer;
};

__global__ void kernel(int *out) {
  int all[] = {comparesTwice(Range{1}, 3),
               lacksKeyword(Range{}),
               unrolls<-1>(),
               unrolls<2>(),
               isSet(out),
               sizeof(Wide),
               offsetof(Wide, integer)};
  for (int i = 0; i < 7; ++i)
    out[i] = all[i];
}

template <class T> T lastOf(int count) {
  T cells[count][2] = {{1, 2}, {3}};
  char text[count] = "a";
  return cells[0][1] + cells[count - 1][1] + text[0] - 'a' + text[1];
}

int main() {
  Buffer<int> out(7);
  LAUNCH(kernel, out.p);
  // CHECK: device: 10 8 6 6 1 80 64
  show("device", out.get());
  // CHECK: host: 12 4 2 80 64
  show("host", std::vector<int>{Box<int>{3} << 2, sizeof(Nested), lastOf<int>(5), sizeof(Wide),
                                offsetof(Wide, integer)});
}
