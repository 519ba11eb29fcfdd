// GCC's warning flags apply to host code only, and -Werror fails only on what g++ would report.
// RUN: cucc -c %s -o %t.o -Xcompiler -Wall,-Wextra,-Werror,-Wlogical-op,-Wno-maybe-uninitialized \
// RUN:   -Xcompiler -Wconversion,-Wpedantic 2>&1 | count 0
// RUN: cucc -c %s -o %t.o -Werror all-warnings 2>&1 | count 0
// RUN: not cucc -c %s -o %t.o -DUNUSED -Xcompiler -Wall,-Werror 2>&1 | FileCheck %s
// RUN: not cucc -c %s -o %t.o -DUNUSED -Xcompiler -Werror=unused-label 2>&1 | FileCheck %s
// RUN: cucc -c %s -o %t.o -DUNUSED -Xcompiler -Wall,-Werror,-Wno-error=unused-label
// RUN: cucc -c %s -o %t.o -DUNUSED -w -Xcompiler -Wall 2>&1 | count 0

// nvcc reports an unused variable itself, and keeps g++ from making that an error.
// RUN: cucc -c %s -o %t.o -DASKED -Xcompiler -Wsign-conversion,-Werror=unused-variable 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ASKED --implicit-check-not=warning:

// A flag that no compiler has is an error.
// RUN: not cucc -c %s -o %t.o -Xcompiler -fno-such-flag 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not cucc -c %s -o %t.o -Xcompiler -Wsuch-flag 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: {{.*}}such-flag

#include <memory>

#pragma nv_diag_default 177

__global__ void kernel(int *out, int unusedParameter) {
  int count = 4;
  *out = threadIdx.x < count;
}

template <class T> __global__ void generic(T *out, int count) { *out = threadIdx.x < count; }
template <class T> void neverInstantiated(T unusedParameter) {}

class OnlyClangWarns {
  int neverRead = 0;
};

float habits(int a, int b) { return float(a << b + 1) / RAND_MAX; }

static inline void neverCalled() {}

// GCC's -Wconversion leaves signs alone in C++, and its pragmas have the same groups as its flags.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wconversion"
unsigned long widen(int value) { return value; }
#pragma GCC diagnostic pop

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-local-addr"
int *dangle(int local) { return &local; }
#pragma GCC diagnostic pop

struct Reordered {
  int first, second;
  Reordered() : second(1), first(2) {}
};
unsigned char topByte(unsigned word) { return word >> 24; }
bool isSet(float value) { return value; }
__global__ void printSize(size_t size) { printf("%llu", size); }

struct Old {
  [[deprecated]] Old() {}
};
auto madeInSystemHeader = std::make_unique<Old>();

struct Nested {
  int values[2];
} braceless = {1, 2};

struct Bit {
  template <class T> [[deprecated]] __host__ __device__ Bit(T) {}
};
template <class T> __host__ __device__ Bit neverInstantiated() { return Bit{true}; }

int main() {
#ifdef ASKED
  // ASKED-DAG: warning: implicit conversion changes signedness
  // ASKED-DAG: warning: unused variable 'idle'
  int idle;
#endif
#ifdef UNUSED
  // CHECK: warnings.cu:[[@LINE+1]]:1: error: unused label 'idle'
idle:;
#endif
}
