// GCC's warning flags apply to host code only, and -Werror fails only on what g++ would report.
// RUN: cucc -c %s -o %t.o -Xcompiler -Wall,-Wextra,-Werror,-Wlogical-op,-Wno-maybe-uninitialized
// RUN: cucc -c %s -o %t.o -Werror all-warnings 2>&1 | count 0
// RUN: not cucc -c %s -o %t.o -DUNUSED -Xcompiler -Wall,-Werror 2>&1 | FileCheck %s
// RUN: not cucc -c %s -o %t.o -DUNUSED -Xcompiler -Werror=unused-variable 2>&1 | FileCheck %s
// RUN: cucc -c %s -o %t.o -DUNUSED -Xcompiler -Wall,-Werror,-Wno-error=unused-variable
// RUN: cucc -c %s -o %t.o -DUNUSED -w -Xcompiler -Wall 2>&1 | count 0

// A flag that only GCC has is named, and one that no compiler has is an error.
// RUN: cucc -c %s -o %t.o -Xcompiler -fno-ipa-sra 2>&1 | FileCheck %s --check-prefix=IGNORED
// RUN: not cucc -c %s -o %t.o -Xcompiler -fno-such-flag 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// IGNORED: warning: the host flag '-fno-ipa-sra' has no effect on CUDA files
// UNKNOWN: error: {{.*}}-fno-such-flag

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

int main() {
#ifdef UNUSED
  // CHECK: warnings.cu:[[@LINE+1]]:7: error: unused variable 'idle'
  int idle;
#endif
}
