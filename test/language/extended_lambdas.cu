// Extended lambdas: captures, *this, mutable state per thread, nesting and the closure type traits.
// RUN: %check-core-case --extended-lambda
#include "case.h"

template <class F> __global__ void each(int *out, F f) { out[threadIdx.x] = f(threadIdx.x); }

template <class F> void run(const char *label, F f) {
  Buffer<int> out(8);
  each<<<1, 8>>>(out.p, f);
  show(label, out.get());
}

struct Line {
  int slope, offset;
  void plot() {
    run("*this", [*this] __device__(int x) { return slope * x + offset; });
  }
};

template <class T> void in_template(T step) {
  run("in a template", [=] __device__(int x) { return int(step * x) + int(sizeof(T)); });
}

int main() {
  int base = 100;
  double half = 0.5;
  int table[4] = {3, 1, 4, 1};
  auto captures = [=] __device__(int x) { return base + int(half * x) + table[x % 4]; };
  base = -1; // The closure holds the earlier value.
  run("by value", captures);
  int k = 3;
  auto both = [k] __host__ __device__(int x) { return x * x - k; };
  run("host device", both);
  printf("same lambda on the host: %d\n", both(5));
  run("captured lambda", [=] __device__(int x) { return both(x) * 2; });
  int calls = 0;
  run("mutable", [=] __device__(int x) mutable { return calls += x + 1; });
  run("inner by reference", [] __device__(int x) {
    int sum = 0;
    auto add = [&](auto v) { sum += v; };
    for (int i = 0; i <= x; ++i)
      add(i), add(1.0f);
    return sum;
  });
  run("converted to a function pointer", [] __device__(int x) {
    int (*f)(int) = [](int y) { return y + 10; };
    if (x & 1)
      f = [](int y) { return y * 10; };
    return f(x);
  });
  Line{4, -9}.plot();
  in_template(1.5);
  in_template(char(2));
  printf("traits: %d %d %d\n", __nv_is_extended_device_lambda_closure_type(decltype(captures)),
         __nv_is_extended_host_device_lambda_closure_type(decltype(both)),
         __nv_is_extended_device_lambda_closure_type(Line));
}
