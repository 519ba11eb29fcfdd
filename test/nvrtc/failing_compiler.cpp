// A compiler that fails after writing its output, or is killed, fails the compilation and says so.
// RUN: mkdir -p %t/bin %t/lib64 && cp %prefix/lib64/libcucc-nvrtc.so %t/lib64
// RUN: g++ %s -I%prefix/include -L%t/lib64 -lcucc-nvrtc -Wl,-rpath,%t/lib64 -o %t/app
// RUN: printf '#!/bin/sh\necho .version > "$4"\neval "$ENDING"\n' > %t/bin/cucc
// RUN: chmod +x %t/bin/cucc
// RUN: for ending in 'exit 0' 'exit 3' 'kill -KILL $$'; do ENDING=$ending %t/app; done | FileCheck %s
// CHECK: NVRTC_SUCCESS
// CHECK: NVRTC_ERROR_COMPILATION nvrtc: error: the compiler failed without a message
// CHECK: NVRTC_ERROR_COMPILATION nvrtc: error: signal 9 ended the compiler
#include <nvrtc.h>

#include <cstdio>
#include <string>

int main() {
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, "", "empty.cu", 0, nullptr, nullptr);
  const nvrtcResult result = nvrtcCompileProgram(program, 0, nullptr);
  size_t bytes = 0;
  nvrtcGetProgramLogSize(program, &bytes);
  std::string log(bytes, ' ');
  nvrtcGetProgramLog(program, log.data());
  printf("%s %s\n", nvrtcGetErrorString(result), log.c_str());
  return nvrtcDestroyProgram(&program);
}
