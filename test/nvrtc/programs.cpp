// NVRTC's outputs, logs, options and misuse. It needs no other program and no temporary directory.
// RUN: cucc %s -lnvrtc -o %t && PATH=/nonexistent TMPDIR=/nonexistent %t | FileCheck %s
// RUN: g++ %s -I%prefix/include -L%prefix/lib64 -lnvrtc -o %t && %t | FileCheck %s
#define NVRTC_GET_TYPE_NAME 1
#include "Inputs/compile.h"

#include <cstdio>

static void show(const Compiled &compiled) {
  printf("%s cubin=%d lowered:%s\n%s%s", nvrtcGetErrorString(compiled.result), compiled.hasCubin,
         compiled.loweredNames.c_str(), compiled.log.c_str(), compiled.ptx.c_str());
}

int main() {
  // CHECK: NVRTC_SUCCESS cubin=1 lowered: _Z1kIPKiEvPi
  // CHECK: .target sm_70
  // CHECK-NOT: __cucc
  // CHECK: st.global.{{.*}}, 12;
  std::string type;
  nvrtcGetTypeName<const int *>(&type);
  show(compile("#include <../up/angle.h>\n"
               "int sum(int a, int b) { return a + b; }\n"
               "template <class> __global__ void k(int *out) { *out = FROM_HEADER + sum(PAIR); }",
               {"-arch", "sm_70", "-DPAIR=3,4", "-default-device", "--maxrregcount=32"},
               {("k<" + type + ">").c_str()}, {{"../up/angle.h", "#define FROM_HEADER 5"}}));

  // Options that the precompiled prelude was not built with still apply to its functions.
  // CHECK: NVRTC_SUCCESS
  // CHECK: mul.rn.ftz.f32
  // CHECK: add.rn.ftz.f32
  show(compile("__global__ void k(float *x) { *x = fabsf(x[1] * x[2] + x[3]); }",
               {"--fmad=false", "--ftz=true"}));

  // A header that the program embedded from another release of cucc gives way to the prefix's.
  // CHECK: NVRTC_SUCCESS
  show(compile("#include <vector_types.h>", {}, {}, {{"vector_types.h", "CUCC_OF_OLD(float4)"}}));

  // CHECK: NVRTC_ERROR_COMPILATION cubin=0
  // CHECK-NEXT: mine.cu(2): error: use of undeclared identifier 'oops'
  show(compile("\n__global__ void k() { oops; }"));
  // Jitify reads the names of both files, and the line, from this message.
  // CHECK: NVRTC_ERROR_COMPILATION
  // CHECK: {{^}}a/b.h(2): catastrophic error: cannot open source file "stdio.h"
  show(compile("#include <a/b.h>", {}, {}, {{"a/b.h", "\n#include <stdio.h>"}}));
  // CHECK: NVRTC_ERROR_COMPILATION
  // CHECK-NEXT: mine.cu(1): error: 'f' is a host function, {{.*}} or pass -default-device
  show(compile("int f() { return 1; }"));
  // CHECK: NVRTC_ERROR_COMPILATION
  // CHECK-NEXT: name expression(1): error: use of undeclared identifier 'absent'
  show(compile("", {}, {"absent"}));
  // CHECK: NVRTC_SUCCESS
  // CHECK-NEXT: warning: beware
  show(compile("#warning beware", {"-Werror", "reorder"}));
  // CHECK: NVRTC_ERROR_COMPILATION
  // CHECK-NEXT: error: beware
  show(compile("#warning beware", {"--warning-as-error=reorder,all-warnings"}));
  // CHECK: NVRTC_ERROR_INVALID_OPTION
  // CHECK-NEXT: '--optix-ir' is not supported
  show(compile("", {"--optix-ir"}));
  // CHECK: NVRTC_ERROR_INVALID_OPTION
  // CHECK-NEXT: unknown architecture 'compute_11'
  show(compile("", {"--gpu-architecture=compute_11"}));

  // CHECK: NVRTC_ERROR_INVALID_PROGRAM NVRTC_ERROR_INVALID_INPUT
  nvrtcProgram program = nullptr;
  printf("%s %s\n", nvrtcGetErrorString(nvrtcCompileProgram(program, 0, nullptr)),
         nvrtcGetErrorString(nvrtcCreateProgram(&program, "", "", 1, nullptr, nullptr)));
}
