// An extended lambda has its final number even in a name that is mangled while its body is parsed.
// RUN: cucc --extended-lambda -c %s -o %t.o
// RUN: llvm-nm -C %t.o | FileCheck %s
// CHECK: auto call<main::'lambda998'()::operator()() const::'lambda'()>

template <class Function> __host__ __device__ auto call(Function function) { return function(); }

int main() {
  return [] __host__ __device__() { return call([] { return 0; }); }();
}
