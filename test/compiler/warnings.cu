// nvcc's optional warnings appear on request, and -Werror makes each kind an error.
// DEFINE: %{compile} = cucc -c %s -o %t.o --extended-lambda
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: %{compile} -w -Wreorder -Wmissing-launch-bounds 2>&1 | count 0
// RUN: %{compile} -Wreorder -Wmissing-launch-bounds -Wdefault-stream-launch \
// RUN:   -Wext-lambda-captures-this 2>&1 | %{check} -DLEVEL=warning --check-prefixes=CUDA,ORDER,SIDE
// RUN: not %{compile} -Werror=missing-launch-bounds,default-stream-launch,ext-lambda-captures-this \
// RUN:   -Werror cross-execution-space-call 2>&1 | %{check} -DLEVEL=error --check-prefixes=CUDA,SIDE
// RUN: not %{compile} -Werror reorder,cross-execution-space-call 2>&1 \
// RUN:   | %{check} -DLEVEL=error --check-prefixes=ORDER,SIDE

struct Pair {
  int first, second;
  // ORDER: :[[@LINE+1]]:{{[0-9]+}}: [[LEVEL]]: field 'second' will be initialized after
  Pair() : second(0), first(0) {}
  void launch();
};

// CUDA: :[[@LINE+1]]:{{[0-9]+}}: [[LEVEL]]: the kernel has no __launch_bounds__
__global__ void unbounded() {}
template <class F> __global__ void __launch_bounds__(32) apply(F function) { function(); }

void Pair::launch() {
  // CUDA: :[[@LINE+1]]:{{[0-9]+}}: [[LEVEL]]: the launch names no stream
  unbounded<<<1, 1>>>();
  // CUDA: :[[@LINE+1]]:{{[0-9]+}}: [[LEVEL]]: the extended lambda implicitly captures 'this'
  apply<<<1, 1, 0, 0>>>([=] __device__ { return first; });
  apply<<<1, 1, 0, 0>>>([*this] __device__ { return first; });
}

int hostOnly();
// SIDE: :[[@LINE+1]]:{{[0-9]+}}: [[LEVEL]]: the __host__ __device__ function 'both' uses
__host__ __device__ int both() { return hostOnly(); }
