// With -rdc, device code that no launched kernel reaches may call a function that nothing defines.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: cucc -rdc=true %s -o direct && ./direct | FileCheck %s
// RUN: cucc -dc %s -o main.o && cucc -dlink main.o -o link.o
// RUN: g++ main.o link.o -L%prefix/lib64 -Wl,-rpath,%prefix/lib64 -lcudart -o staged
// RUN: ./staged | FileCheck %s
// CHECK: 7 cudaSuccess

// A function that a kernel of its own file needs must still be defined.
// RUN: cucc -dc -DCALLER %s -o caller.o && cucc -dc -DUSER %s -o user.o
// RUN: not cucc -rdc=true -DNEEDS %s -o needs 2>&1 | FileCheck %s --check-prefix=NEEDS
// NEEDS: undefined reference to {{.*}}nowhere

// One that only another file reaches is taken from any library, or else fails when it is called.
// RUN: cucc -dc -DDEFINITION -Xcompiler -fPIC %s -o definition.o && ar cr libdefinition.a definition.o
// RUN: cucc user.o caller.o -L. -ldefinition -o found && ./found | FileCheck %s
// RUN: env LIBRARY_PATH=. cucc -dlink user.o caller.o -ldefinition -o link.o
// RUN: cucc user.o caller.o link.o -L. -ldefinition -o found && ./found | FileCheck %s
// RUN: cucc user.o caller.o -Xlinker libdefinition.a -o found && ./found | FileCheck %s
// RUN: cucc -shared definition.o -o definition.so
// RUN: cucc user.o caller.o ./definition.so -o found && ./found | FileCheck %s
// RUN: cucc user.o caller.o -o missing && ./missing 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING-DAG: nowhere(): {{.*}}Assertion `a device function that runs is defined` failed
// MISSING-DAG: 0 cudaErrorAssert
#include <cstdio>

__device__ int nowhere();
__device__ int indirect();

#if defined(DEFINITION)
__device__ int nowhere() { return 7; }
#elif !defined(USER)
__device__ int indirect() { return nowhere(); }
__global__ void neverLaunched(int *out) { *out = nowhere(); }
#endif

#if !defined(DEFINITION) && !defined(CALLER)
__managed__ int result;

__global__ void kernel() {
#if defined(USER) || defined(NEEDS)
  result = indirect();
#else
  result = 7;
#endif
}

int main() {
  kernel<<<1, 1>>>();
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%d %s\n", result, cudaGetErrorName(status));
}
#endif
