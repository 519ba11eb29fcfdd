// An NVRTC program declares constants named M_PI, INT_MAX and RAND_MAX, which are macros only in
// the C library.
// RUN: cucc -x c++ %s -lnvrtc -o %t && %t | diff - %S/constants_named_like_libc_macros.expected
#include <cstdio>
#include <nvrtc.h>
const char *source = R"(
constexpr float M_PI = 3.14159265f;
constexpr int INT_MAX = 2147483647;
enum { RAND_MAX = 32767, EOF = -1 };
extern "C" __global__ void k(float *o) { *o = M_PI + INT_MAX % RAND_MAX + EOF; }
)";

int main() {
  nvrtcProgram program;
  const char *options[] = {"-arch=compute_80"};
  nvrtcCreateProgram(&program, source, "kernel.cu", 0, nullptr, nullptr);
  printf("%s\n", nvrtcGetErrorString(
                     nvrtcCompileProgram(program, sizeof options / sizeof *options, options)));
}
