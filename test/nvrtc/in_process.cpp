// The compiler runs in the program's process. It survives its own crash, serves several threads at
// once, and exports nothing of LLVM's. Its prefix may move.
// RUN: llvm-nm -D --defined-only -j %prefix/lib64/libcucc-nvrtc.so | not grep -v '^nv'
// RUN: mkdir -p %t/lib64/cucc && cp %prefix/lib64/libcucc-nvrtc.so %t/lib64
// RUN: ln -s %prefix/include %t && ln -s %prefix/lib64/cucc/nvrtc %t/lib64/cucc
// RUN: g++ %s -I%prefix/include -L%t/lib64 -lcucc-nvrtc -Wl,-rpath,%t/lib64 -o %t/app
// RUN: %t/app | FileCheck %s
#include "Inputs/compile.h"

#include <csignal>
#include <cstdio>
#include <future>
#include <unistd.h>

static bool compilesStoreOf(int value) {
  const std::string text = std::to_string(value);
  return compile("__global__ void k(int *out) { *out = abs(-" + text + "); }")
             .ptx.find(", " + text + ";") != std::string::npos;
}

int main() {
  signal(SIGSEGV, [](int) { _exit(puts("the program's handler") < 0 || fflush(stdout)); });

  // The parser recurses for each operator, until its stack overflows.
  // CHECK: NVRTC_ERROR_COMPILATION mine.cu: error: the compiler crashed
  const Compiled crashed = compile("__device__ int x = " + std::string(4'000'000, '!') + "1;");
  printf("%s %s", nvrtcGetErrorString(crashed.result), crashed.log.c_str());

  // LLVM reports a fatal error for variables that hold each other's address.
  // CHECK: NVRTC_ERROR_COMPILATION mine.cu: error: Circular dependency
  const Compiled fatal = compile("struct Node { Node *next; }; extern __device__ Node b;"
                                 "__device__ Node a = {&b}, b = {&a};");
  printf("%s %s", nvrtcGetErrorString(fatal.result), fatal.log.c_str());

  // CHECK: 8 right
  std::vector<std::future<bool>> threads;
  for (int value = 1000; value < 1008; ++value)
    threads.push_back(std::async(std::launch::async, compilesStoreOf, value));
  int right = 0;
  for (std::future<bool> &thread : threads)
    right += thread.get();
  printf("%d right\n", right);

  // CHECK: the program's handler
  raise(SIGSEGV);
  return 1;
}
