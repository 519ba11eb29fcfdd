// The PTX compiler library checks PTX, and gives an image that the driver API runs.
// RUN: cucc %s -lnvptxcompiler_static -lcuda -o %t && %t | FileCheck %s
#include <cuda.h>
#include <nvPTXCompiler.h>

#include <cstdio>
#include <string>
#include <vector>

static std::string compile(const std::string &instruction, std::vector<const char *> options) {
  const std::string ptx = ".version 8.0\n.target sm_80\n.address_size 64\n"
                          ".visible .entry k(.param .u64 out) {\n.reg .u64 p;\n"
                          "ld.param.u64 p, [out];\n" +
                          instruction + "\nret;\n}\n";
  nvPTXCompilerHandle compiler = nullptr;
  nvPTXCompilerCreate(&compiler, ptx.size(), ptx.data());
  const int compiled = nvPTXCompilerCompile(compiler, int(options.size()), options.data());
  size_t logBytes = 0, imageBytes = 0;
  nvPTXCompilerGetErrorLogSize(compiler, &logBytes);
  const int sized = nvPTXCompilerGetCompiledProgramSize(compiler, &imageBytes);
  std::string log(logBytes + 1, ' '), image(imageBytes, ' ');
  nvPTXCompilerGetErrorLog(compiler, log.data());
  nvPTXCompilerGetCompiledProgram(compiler, image.data());
  printf("%d %d [%s]\n", compiled, sized, log.c_str());
  nvPTXCompilerDestroy(&compiler);
  return image;
}

int main() {
  // CHECK: 3 6 [line 7: error: {{.*}}frobnicate
  compile("frobnicate.u32 [p];", {"--gpu-name=sm_80"});
  // CHECK: 3 6 [error: the option --gpu-name is needed
  compile("", {});
  // CHECK: 3 6 [error: --fmad=false is not supported
  compile("", {"-arch", "sm_80", "--fmad", "false"});

  // CHECK: 0 0 []
  // CHECK-NEXT: 42
  const std::string image = compile("st.u32 [p], 42;", {"--gpu-name=sm_80", "-O3"});
  CUcontext context = nullptr;
  CUmodule module = nullptr;
  CUfunction kernel = nullptr;
  CUdeviceptr out = 0;
  void *arguments[] = {&out};
  int stored = 0;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuMemAlloc(&out, sizeof stored);
  cuModuleLoadData(&module, image.data());
  cuModuleGetFunction(&kernel, module, "k");
  cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
  cuMemcpyDtoH(&stored, out, sizeof stored);
  printf("%d\n", stored);
}
