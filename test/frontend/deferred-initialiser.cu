// An error among the member initialisers of a template is reported if the device uses the template.
// RUN: cucc -c %s -o %t.o
// RUN: not cucc -c -DUSED %s -o %t.o 2>&1 | FileCheck %s

template <class T> struct Cell {
  T value;
#ifdef __CUDA_ARCH__
  // CHECK: :[[@LINE+1]]:{{.*}} error: member initializer 'missing' does not name
  __device__ Cell(T x) : missing(x) {}
#else
  __device__ Cell(T x) : value(x) {}
#endif
};

#ifdef USED
__global__ void kernel(int *out) { *out = Cell<int>(1).value; }
#endif
