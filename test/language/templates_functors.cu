// Kernel templates: deduction, specialisation, packs, template templates, functors, if constexpr.
// RUN: %check-core-case
#include "case.h"

#include <type_traits>

namespace ops {
struct Scale {
  int factor;
  __host__ __device__ int operator()(int x) const { return x * factor; }
};
template <class T> struct Square {
  __device__ T operator()(T x) const { return x * x; }
};
template <class F, class G> struct Compose {
  F f;
  G g;
  __device__ auto operator()(int x) const { return f(g(x)); }
};
template <class F> __global__ void apply(int *out, F f) { out[threadIdx.x] = f(threadIdx.x); }
} // namespace ops

template <template <class> class F, int Offset = 2> __global__ void nested(int *out) {
  out[threadIdx.x] = F<int>()(threadIdx.x + Offset);
}

template <class... Args> __global__ void fold(int *out, Args... args) {
  out[threadIdx.x] = (int(args * threadIdx.x) + ... + int(sizeof...(Args)));
}

template <class T> __global__ void classify(int *out, T value) {
  if constexpr (std::is_floating_point_v<T>)
    out[threadIdx.x] = int(value * 4) + threadIdx.x;
  else
    out[threadIdx.x] = int(sizeof(T)) * 100 + value;
}
template <> __global__ void classify<bool>(int *out, bool value) {
  out[threadIdx.x] = value ? -1 : -2;
}

namespace {
__global__ void overloaded(int *out, int) { out[threadIdx.x] = 1; }
__global__ void overloaded(int *out, double) { out[threadIdx.x] = 2; }
} // namespace

int main() {
  Buffer<int> out(6);
  ops::apply<<<1, 6>>>(out.p, ops::Scale{7});
  show("stateful functor", out.get());
  ops::apply<<<1, 6>>>(out.p, ops::Compose<ops::Scale, ops::Square<int>>{{3}, {}});
  show("composed functors", out.get());
  nested<ops::Square><<<1, 6>>>(out.p);
  show("template template", out.get());
  fold<<<1, 6>>>(out.p, 1, 2.5f, char(3), 4ll, 0.5);
  show("pack of five", out.get());
  fold<<<1, 6>>>(out.p);
  show("empty pack", out.get());
  classify<<<1, 6>>>(out.p, 2.25);
  show("double", out.get());
  classify<short><<<1, 6>>>(out.p, 9);
  show("short", out.get());
  classify<<<1, 6>>>(out.p, true);
  show("specialised", out.get());
  overloaded<<<1, 6>>>(out.p, 1.0f);
  show("overload chosen by promotion", out.get());
  void (*kernel)(int *, int) = overloaded;
  kernel<<<1, 6>>>(out.p, 0);
  show("launch through a pointer", out.get());
}
