// Recursion to a different depth in each lane, and indirect calls with a different target per lane.
// RUN: %check-core-case
#include "case.h"

__device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
__device__ int odd_steps(int n);
__device__ int even_steps(int n) {
  return n == 1 ? 0 : n % 2 ? odd_steps(n) : 1 + even_steps(n / 2);
}
__device__ int odd_steps(int n) { return 1 + even_steps(3 * n + 1); }

// Each frame passes the address of its own array down the chain.
__device__ __noinline__ int frames(int depth, const int *parent) {
  int mine[3] = {parent[1] + depth, parent[2] * 2, parent[0] - 1};
  return depth == 0 ? mine[0] : frames(depth - 1, mine) + mine[depth % 3];
}

__global__ void recurse(int *a, int *b, int *c) {
  int t = threadIdx.x, seed[3] = {t, 1, 2};
  a[t] = fib(t % 14);
  b[t] = even_steps(t % 20 + 1);
  c[t] = frames(t % 9, seed);
}

using Op = int (*)(int, int);
__device__ int add(int a, int b) { return a + b; }
__device__ int multiply(int a, int b) { return a * b; }
__device__ int with_thread(int a, int) { return a + 1000 * threadIdx.x; }
__device__ Op operations[3] = {add, multiply, with_thread};

__global__ void per_lane(int *out) {
  Op op = threadIdx.x % 4 == 3 ? nullptr : operations[threadIdx.x % 4];
  out[threadIdx.x] = op ? op(threadIdx.x, 5) + (op == multiply) : -1;
}
__global__ void from_host(int *out, Op op) { out[threadIdx.x] = op(threadIdx.x, 3); }

int main() {
  check(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
  Buffer<int> a(40), b(40), c(40), d(12);
  recurse<<<1, 40>>>(a.p, b.p, c.p);
  show("fib", a.get());
  show("mutual", b.get());
  show("frames", c.get());
  per_lane<<<1, 12>>>(d.p);
  show("target per lane", d.get());
  Op copied[3];
  check(cudaMemcpyFromSymbol(copied, operations, sizeof copied));
  for (Op op : copied) {
    from_host<<<1, 12>>>(d.p, op);
    show("pointer passed through the host", d.get());
  }
}
