// NVRTC takes each of these options, and leaves the names of the C library to the program.
// RUN: cucc -x c++ %s -lnvrtc -o %t && %t | diff - %S/options.expected
#include <cstdio>
#include <nvrtc.h>
#include <vector>

void trial(const char *name, const char *source, std::vector<const char *> options,
           const char *headerName = "given.h", const char *header = "") {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source, "main.cu", 1, &header, &headerName);
  printf("%s: %s\n", name,
         nvrtcGetErrorString(nvrtcCompileProgram(program, options.size(), options.data())));
  nvrtcDestroyProgram(&program);
}

int main() {
  const char *empty = "__global__ void k() {}";
  for (const char *option :
       {"--diag-error=177", "--jump-table-density=50", "--device-stack-protector=false",
        "--fdevice-syntax-only", "--optimization-info=inline", "--version-ident=false",
        "--pch-verbose=false", "--pch-messages=false", "--instantiate-templates-in-pch=true"})
    trial(option, empty, {option});
  trial("-D reaches a pre-included header", "static_assert(kSize == 4, \"\");",
        {"-DSIZE=4", "--pre-include=given.h"}, "given.h", "constexpr int kSize = SIZE;");
  trial("a header named like a system one", "#include <limits.h>\nstatic_assert(kOwn, \"\");", {},
        "limits.h", "constexpr bool kOwn = true;");
  trial(
      "own names that the C library has",
      "struct timeval { int x; }; enum { EOF = 1 }; __device__ float random(float x) { return x; }",
      {});
  trial("own limits", "constexpr int INT_MAX = 2147483647; constexpr double M_PI = 3.14;", {});
  trial("-default-device covers variables", "int counter; __global__ void k() { ++counter; }",
        {"-default-device"});
}
