// Mistakes that nvcc rejects are rejected too, each with one diagnostic and no output file.
// RUN: not cucc -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e %t.o
// RUN: not cucc -c %s -o %t.o --extended-lambda --expt-relaxed-constexpr 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RELAXED
// RELAXED-NOT: needs --
// RUN: echo '__constant__ int big[16385];' > %t.cu
// RUN: not cucc -c %t.cu -o %t.o 2>&1 | FileCheck %s --check-prefix=BIG
// BIG: error: the __constant__ variables take 65540 bytes, and the limit is 65536
// RUN: not cucc -c %S/Inputs/device_template.cu -o %t.o 2>&1 | FileCheck %s --check-prefix=HELD
// HELD: device_template.cu:3:{{.*}} error: use of undeclared identifier 'undeclared'
#include <algorithm>

int onHost(int);
__device__ int onDevice(int x) { return x; }

// CHECK-DAG: rejections.cu:[[@LINE+1]]:{{.*}} error: use of undeclared identifier 'missing'
__host__ __device__ int seenByBothPasses() { return missing; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: reference to __host__ function 'onHost' in __global__
__global__ void callsHost(int *out) { *out = onHost(1); }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: calling the __device__ function 'onDevice' from the __host__ f
inline int callsDevice() { return onDevice(1); }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}} from the __host__ __device__ function 'unguarded'
__host__ __device__ int unguarded() { return onDevice(1); }

struct DeviceOnly {
  __device__ DeviceOnly() {}
};
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: calling the __device__ function 'DeviceOnly::DeviceOnly'
void constructs() { DeviceOnly object; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}}'std::min<int>' {{.*}}needs --expt-relaxed-constexpr
__device__ int callsConstexpr(int x) { return std::min(x, 1); }

int definedTwice(int x) { return x; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: redefinition of 'definedTwice'
__device__ int definedTwice(int x) { return -x; }

template <class F> __global__ void apply(F) {}
void launchesLambdas() {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a __device__ lambda in host code needs --extended-lambda
  apply<<<1, 1>>>([] __device__ {});
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a lambda that the kernel 'apply' is instantiated with must
  apply<<<1, 1>>>([] {});
}

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: call to global function 'callsHost' not configured
void forgetsChevrons() { callsHost(nullptr); }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: initialization is not supported for __shared__ variables
__global__ void initialisesShared() { __shared__ int cell = 1; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: initialization is not supported for __shared__ variables
__global__ void constructsShared() { __shared__ dim3 size(2, 2); }

const int kHostTable[] = {1, 2};
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: device code can index the host array 'kHostTable' only with
__global__ void indexesHost(int *out) { *out = kHostTable[1] + kHostTable[*out]; }

__constant__ int2 constants[2];
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: device code cannot assign to the __constant__ variable
__global__ void writesConstant() { constants[1].x += 1; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: cannot use 'throw' in __host__ __device__ function
__host__ __device__ void throws() { throw 1; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: void function 'returnsValue' should not return a value
__global__ void returnsValue() { return 0; }

// The cures for device code leave host code as strict as g++.
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: cast from pointer to smaller type
int truncates(int *p) { return (int)p; }

template <class T> struct Broken {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: no member named 'absent'
  int get() { return this->absent; }
};
int instantiates() { return Broken<int>().get(); }
