// An NVRTC program defines the std:: traits that it needs, as NVRTC has no C++ library.
// RUN: cucc -x c++ %s -lnvrtc -o %t && %t | diff - %S/defines_std_traits.expected
#include <cstdio>
#include <nvrtc.h>
const char *source = R"(
namespace std {
template <class A, class B> struct is_same { static const bool value = false; };
template <class A> struct is_same<A, A> { static const bool value = true; };
}
extern "C" __global__ void k(int *o) { *o = std::is_same<int, int>::value; }
)";

int main() {
  nvrtcProgram program;
  const char *options[] = {"-arch=compute_80"};
  nvrtcCreateProgram(&program, source, "kernel.cu", 0, nullptr, nullptr);
  printf("%s\n", nvrtcGetErrorString(
                     nvrtcCompileProgram(program, sizeof options / sizeof *options, options)));
}
