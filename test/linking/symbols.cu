// The binding and visibility of each host symbol are those in nvcc 13.0's objects. Only the weak
// name for an explicit instance of a static stub is cucc's own.
// DEFINE: %{list} = llvm-readelf -sWC %t.o | awk '{ print $5, $6, $8, $9 }' | FileCheck %s --check-prefixes
// RUN: cucc -c %s -o %t.o && %{list}=ALL,HIDDEN,WHOLE
// RUN: cucc -dc %s -o %t.o && %{list}=ALL,HIDDEN,WEAK,RDC
// RUN: cucc -c %s -o %t.o -static-global-template-stub=false -Xcompiler -fvisibility=hidden
// RUN: %{list}=ALL,HIDDEN,WEAK
// RUN: cucc -dc %s -o %t.o -device-entity-has-hidden-visibility=false && %{list}=ALL,VISIBLE
#include <vector>

#define EXPORT __attribute__((visibility("default")))

// HIDDEN-DAG: GLOBAL HIDDEN plain()
// VISIBLE-DAG: GLOBAL DEFAULT plain()
__global__ void plain() {}
// HIDDEN-DAG: GLOBAL HIDDEN unmangled
extern "C" __global__ void unmangled() {}
// HIDDEN-DAG: GLOBAL HIDDEN elsewhere()
__global__ void elsewhere();

// ALL-DAG: GLOBAL DEFAULT exported()
EXPORT __global__ void exported();
__global__ void exported() {}
// ALL-DAG: GLOBAL DEFAULT api::inNamespace()
namespace EXPORT api {
__global__ void inNamespace() {}
} // namespace EXPORT api
// ALL-DAG: GLOBAL DEFAULT underPragma()
#pragma GCC visibility push(default)
__global__ void underPragma() {}
#pragma GCC visibility pop

// WHOLE-DAG: LOCAL DEFAULT void {{.*}}generic<int>(int*)
// WHOLE-DAG: LOCAL DEFAULT void {{.*}}generic<char>(char*)
// WHOLE-DAG: WEAK HIDDEN void generic<char>(char*)
// WEAK-DAG: WEAK HIDDEN void generic<int>(int*)
// WEAK-DAG: WEAK HIDDEN void generic<std::vector<int,
// WEAK-DAG: GLOBAL HIDDEN void generic<char>(char*)
// VISIBLE-DAG: WEAK DEFAULT void generic<int>(int*)
template <class T> __global__ void generic(T *) {}
template <> __global__ void generic(char *) {}
template __global__ void generic(std::vector<int> *);
// WHOLE-DAG: LOCAL DEFAULT void {{.*}}exportedGeneric<int>()
// WEAK-DAG: WEAK DEFAULT void exportedGeneric<int>()
template <class T> EXPORT __global__ void exportedGeneric() {}

// WHOLE-DAG: LOCAL DEFAULT variable
// RDC-DAG: GLOBAL HIDDEN variable
// VISIBLE-DAG: GLOBAL DEFAULT variable
__constant__ int variable;
// RDC-DAG: GLOBAL DEFAULT exportedVariable
EXPORT __device__ int exportedVariable;

void launch(int *data) {
  elsewhere<<<1, 1>>>();
  generic<<<1, 1>>>(data);
  exportedGeneric<int><<<1, 1>>>();
}
