// An NVRTC program gets <stdint.h> from a stand-in in memory, as Jitify gives it.
// RUN: cucc -x c++ %s -lnvrtc -o %t && %t | diff - %S/in_memory_header_named_like_system.expected
#include <cstdio>
#include <nvrtc.h>
const char *source = R"(
#include <stdint.h>
extern "C" __global__ void k(int *o) { *o = STAND_IN; }
)";

int main() {
  const char *names[] = {"stdint.h"},
             *texts[] = {"#define STAND_IN 1\ntypedef unsigned uint32_t;\n"};
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source, "kernel.cu", 1, texts, names);
  printf("%s\n", nvrtcGetErrorString(nvrtcCompileProgram(program, 0, nullptr)));
}
