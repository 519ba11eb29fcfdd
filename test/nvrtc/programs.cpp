// NVRTC's options, headers, name expressions and misuse.
// RUN: cucc %s -lnvrtc -o %t && mkdir %t.tmp && TMPDIR=%t.tmp %t | FileCheck %s
// RUN: rmdir %t.tmp
// RUN: g++ %s -I%prefix/include -L%prefix/lib64 -lnvrtc -o %t && %t | FileCheck %s
#define NVRTC_GET_TYPE_NAME 1
#include <nvrtc.h>

#include <cstdio>
#include <string>
#include <vector>

namespace {

const char *const kHeaders[] = {"#define FROM_HEADER 5", "#error hides the real one"};
const char *const kHeaderNames[] = {"../up/angle.h", "stdlib.h"};

void compile(const char *source, const std::vector<const char *> &options,
             const char *expression = nullptr) {
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, source, "mine.cu", 2, kHeaders, kHeaderNames);
  if (expression)
    nvrtcAddNameExpression(program, expression);
  nvrtcResult result = nvrtcCompileProgram(program, int(options.size()), options.data());
  size_t logBytes = 0, ptxBytes = 0, cubinBytes = 0;
  nvrtcGetProgramLogSize(program, &logBytes);
  nvrtcGetPTXSize(program, &ptxBytes);
  nvrtcGetCUBINSize(program, &cubinBytes);
  std::string log(logBytes, ' '), ptx(ptxBytes, ' ');
  nvrtcGetProgramLog(program, log.data());
  nvrtcGetPTX(program, ptx.data());
  const char *lowered = "";
  nvrtcGetLoweredName(program, expression, &lowered);
  printf("%s cubin=%d lowered=%s\n%s%s", nvrtcGetErrorString(result), cubinBytes != 0, lowered,
         log.c_str(), ptx.c_str());
  nvrtcDestroyProgram(&program);
}

} // namespace

int main() {
  // CHECK: NVRTC_SUCCESS cubin=1 lowered=_Z1kIPKiEvPi
  // CHECK: .target sm_70
  // CHECK-NOT: __cucc
  // CHECK: st.global.{{.*}}, 12;
  std::string type;
  nvrtcGetTypeName<const int *>(&type);
  compile("#include <../up/angle.h>\n"
          "typedef unsigned long long uint64_t;\n"
          "int sum(int a, int b) { return a + b; }\n"
          "template <class> __global__ void k(int *out) { *out = FROM_HEADER + sum(PAIR); }",
          {"-arch", "sm_70", "-DPAIR=3,4", "-default-device", "--maxrregcount=32"},
          ("k<" + type + ">").c_str());

  // CHECK: NVRTC_ERROR_COMPILATION cubin=0
  // CHECK-NEXT: mine.cu:2:{{.*}} error: use of undeclared identifier 'oops'
  compile("\n__global__ void k() { oops; }", {});
  // CHECK: NVRTC_ERROR_COMPILATION
  // CHECK-NEXT: name expression:1:{{.*}} error: use of undeclared identifier 'absent'
  compile("", {}, "absent");
  // CHECK: NVRTC_SUCCESS
  // CHECK-NEXT: warning: beware
  compile("#warning beware", {"-Werror", "reorder"});
  // CHECK: NVRTC_ERROR_COMPILATION
  // CHECK-NEXT: error: beware
  compile("#warning beware", {"--warning-as-error=reorder,all-warnings"});
  // CHECK: NVRTC_ERROR_INVALID_OPTION
  // CHECK-NEXT: '-dlto' is not supported
  compile("", {"-dlto"});
  // CHECK: NVRTC_ERROR_INVALID_OPTION
  // CHECK-NEXT: banana
  compile("", {"--gpu-architecture=banana"});

  // CHECK: NVRTC_ERROR_INVALID_PROGRAM NVRTC_ERROR_INVALID_INPUT
  nvrtcProgram program = nullptr;
  printf("%s %s\n", nvrtcGetErrorString(nvrtcCompileProgram(program, 0, nullptr)),
         nvrtcGetErrorString(nvrtcCreateProgram(&program, "", "", 1, nullptr, nullptr)));
}
