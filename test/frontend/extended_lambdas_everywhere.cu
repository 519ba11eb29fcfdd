// Extended lambdas stand in every kind of scope, after ordinary lambdas that only one pass sees.
// RUN: %check-case --extended-lambda -Xcompiler -fopenmp
#include "case.h"

#ifdef __CUDA_ARCH__
#define ONE_SIDED [] {}()
#else
#define ONE_SIDED [] {}(), [] {}(), [](int) {}(0)
#endif

int *next;

template <class F> __global__ void store(int *out, F f) { *out = f(); }
template <class F> void launch(F f) { store<<<1, 1>>>(next++, f); }

void inHostLambdas() {
  ONE_SIDED;
  [] {
    ONE_SIDED;
    launch([] __device__ { return 1; });
    [] { launch([] __device__ { return 2; }); }();
    launch([] __device__ { return 3; });
  }();
  [] { launch([] __device__ { return 4; }); }();
  launch([] __device__ { return 5; });
}

template <int N> void inRegions() {
  ONE_SIDED;
  launch([] __device__ { return N; });
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    ONE_SIDED;
    launch([] __device__ { return N + 1; });
#pragma omp task
    [] { launch([] __host__ __device__ { return N + 2; }); }();
#pragma omp taskwait
  }
  launch([] __device__ { return N + 3; });
}

template <class T> struct Holder {
  T value;
  void inMember() {
    ONE_SIDED;
    launch([*this] __device__ { return value; });
  }
};

template <class F> void aroundAnother(F f) {
  ONE_SIDED;
  launch([f] __device__ { return [&] { return f() + 1; }(); });
}

template <int... N> void inFold() { (Holder<int>{N}.inMember(), ...); }

extern "C" void inUnmangled() {
  ONE_SIDED;
  launch([] __device__ { return 50; });
}

int main() {
  Buffer<int> out(18);
  next = out.p;
  inHostLambdas();
  inRegions<10>();
  inRegions<20>();
  inFold<30, 31>();
  ONE_SIDED;
  aroundAnother([] __device__ { return 40; });
  aroundAnother([] __device__ { return 41; });
  inUnmangled();
  show("out", out.get());
}
