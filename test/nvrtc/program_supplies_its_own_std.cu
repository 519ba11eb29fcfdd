// NVRTC has no standard library, so programs hand it small stand-ins for the pieces of std that they need.
// RUN: cucc -x c++ %s -lnvrtc -o %t && %t | diff - %S/program_supplies_its_own_std.expected
#include <cstdio>
#include <nvrtc.h>
#include <string>

const char *source = R"(
typedef char int8_t;
namespace std {
template <class A, class B> struct is_same { static constexpr bool value = false; };
template <class A> struct is_same<A, A> { static constexpr bool value = true; };
template <class T> __device__ T min(T a, T b) { return a < b ? a : b; }
}
extern "C" __global__ void pick(int8_t *out) { *out = std::min<int>(3, std::is_same<int8_t, char>::value); }
)";

int main() {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source, "pick.cu", 0, nullptr, nullptr);
  nvrtcResult result = nvrtcCompileProgram(program, 0, nullptr);
  size_t size;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, 0);
  nvrtcGetProgramLog(program, &log[0]);
  fputs(log.c_str(), stderr);
  printf("%s\n", nvrtcGetErrorString(result));
}
