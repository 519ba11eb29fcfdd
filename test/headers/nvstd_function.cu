// nvstd::function behaves on both sides as std::function does on the host.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc --via-source %s -o %t.source && %t.source | FileCheck %s
// CHECK: std:[[VALUES:( [0-9]+)+$]]
// CHECK-NEXT: host:[[VALUES]]
// CHECK-NEXT: device:[[VALUES]]
// CHECK-NEXT: one side: 42 42
#include "case.h"

#include <functional>
#include <nvfunctional>

__host__ __device__ int twice(int x) { return 2 * x; }

template <int kWords> struct Counted {
  __host__ __device__ explicit Counted(int *live) : live(live) { ++*live; }
  __host__ __device__ Counted(const Counted &other) : live(other.live), sum{other.sum[0]} {
    ++*live;
  }
  __host__ __device__ ~Counted() { --*live; }
  __host__ __device__ int operator()(int x) { return sum[0] += x + kWords; }

  int *live, sum[kWords] = {};
};

#pragma nv_exec_check_disable
template <template <class> class Function> __host__ __device__ void exercise(int *out) {
  int live = 0;
  {
    Function<int(int)> small = Counted<1>(&live), large = Counted<40>(&live), empty;
    *out++ = small(1) + large(2);
    Function<int(int)> copy = large, moved = static_cast<Function<int(int)> &&>(small);
    *out++ = copy(3) + large(4) + moved(5);
    swap(copy, moved);
    *out++ = 100 * copy(6) + moved(7);
    copy = twice;
    large = nullptr;
    *out++ = copy(live);
    const Function<long(short)> wrapsEmpty = empty, wrapsNull = (int (*)(int)) nullptr;
    *out++ = (large == nullptr) + 2 * (nullptr != copy) + 4 * !wrapsEmpty + 8 * !wrapsNull;
    const Function<void(int &)> discards = [&live](int &x) { return x = live + 10; };
    discards(*out++);
  }
  *out = live;
}

int onHost(int x) { return x + 1; }
__device__ int onDevice(int x) { return x + 1; }
template <class Function> __host__ __device__ int apply(const Function &f) { return f(41); }

__global__ void kernel(int *out, int *oneSide) {
  exercise<nvstd::function>(out);
  *oneSide = apply<nvstd::function<int(int)>>([](int x) { return onDevice(x); });
}

int main() {
  std::vector<int> values(7);
  exercise<std::function>(values.data());
  show("std", values);
  exercise<nvstd::function>(values.data());
  show("host", values);
  Buffer<int> out(7), oneSide(1);
  kernel<<<1, 1>>>(out.p, oneSide.p);
  show("device", out.get());
  printf("one side: %d %d\n", oneSide.get()[0], apply<nvstd::function<int(int)>>(onHost));
}
