// Programs that begin alike share precompiled headers, and get what they would without them.
// RUN: mkdir -p %t/first %t/second && cd %t
// RUN: g++ %s -I%prefix/include -L%prefix/lib64 -lnvrtc -o app && ./app | FileCheck %s
#include "Inputs/compile.h"

#include <cstdio>
#include <fstream>
#include <regex>

static const std::map<std::string, std::string> kHeaders = {
    {"once.h", R"(#pragma once
    #undef __CUDACC_RTC__
    __device__ int total;
    namespace library { struct Box { int x; }; struct Traits { using Type = int; }; }
    template <class T> __device__ auto negate(T box) -> decltype(-box) { return -box; }
    template <class T> __device__ int size() { return sizeof(T::Type); })"},
    {"counts.h", "enum { first = __COUNTER__, second = __COUNTER__ };"},
    {"unused.h", "template <class T> __device__ void broken() { int *p = 1.5; }"}};

/// Prints the log, and the constant that the program's kernel stores.
static void show(const std::string &start, const std::string &value,
                 const std::vector<const char *> &options = {"-pch", "-Ifirst", "-Isecond"}) {
  const Compiled compiled = compile(
      start + "\n__global__ void k(int *out) { *out = " + value + "; }", options, {}, kHeaders);
  std::smatch store;
  std::regex_search(compiled.ptx, store, std::regex(R"(st\.global.*, (\d+);)"));
  printf("%sstores %s\n", compiled.log.c_str(), store.str(1).c_str());
}

int main() {
  // The dialect's rules for templates hold, and so do #pragma once, #undef and the line numbers.
  // CHECK-COUNT-2: stores 1174
  for (const char *comment : {"// One", "/* Two */"})
    show(comment + std::string(R"(
         #include "once.h"
         __device__ int operator-(library::Box box) { return 10 * box.x; }
         #include "once.h"
         #ifdef __CUDACC_RTC__
         #error
         #endif
         #if 1
         __device__ int line() { return __LINE__ + 2; }
         #endif)"),
         "100 * line() + negate(library::Box{7}) + size<library::Traits>()");

  // __COUNTER__ goes on from the headers' last value.
  // CHECK-NEXT: stores 12
  show("#include <counts.h>", "10 * second + __COUNTER__");

  // An error that waits for an instance is still given.
  // CHECK-NEXT: stores 1
  // CHECK: unused.h(1): error:
  // CHECK: stores{{ $}}
  show("#include <unused.h>", "1");
  show("#include <unused.h>", "(broken<int>(), 1)");

  // A header may change, or be hidden by a new one.
  // CHECK-NEXT: stores 1
  // CHECK-NEXT: stores 2
  // CHECK-NEXT: stores 3
  int version = 0;
  for (const char *path : {"second/disk.h", "second/disk.h", "first/disk.h"}) {
    std::ofstream(path) << "constexpr int version = " << ++version << ";\n";
    show("#include <disk.h>", "version");
  }

  // The precompiled cuda_fp16.h gives way to options, and to the program's own header.
  // CHECK-NEXT: stores 1
  // CHECK-NEXT: stores 0
  // CHECK-NEXT: stores 5
  show("#include <cuda_fp16.h>", "__is_constructible(half, float)", {});
  show("#include <cuda_fp16.h>", "__is_constructible(half, float)",
       {"-D__CUDA_NO_HALF_CONVERSIONS__"});
  std::ofstream("cuda_fp16.h") << "constexpr int half = 5;\n";
  show("#include \"cuda_fp16.h\"", "half", {});
}
