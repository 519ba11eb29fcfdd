// NVRTC with in-memory headers, macros, name expressions and errors; the PTX is then launched.
// RUN: %check-case -lcuda -lnvrtc
#include <cstdio>
#include <cuda.h>
#include <nvrtc.h>
#include <string>

#define SHOW(call) printf("%-62s %s\n", #call, nvrtcGetErrorString(call))

static const char *header = "template <class T> __device__ T cube(T x) { return x * x * x; }\n";
static const char *source = R"(
#include "maths/cube.h"
namespace demo {
__constant__ int bias = 1;
template <class T, int N> __global__ void fill(T *out) {
  out[threadIdx.x] = cube(T(threadIdx.x)) * N + OFFSET + bias;
}
}
extern "C" __global__ void architecture(int *out) { out[0] = __CUDA_ARCH__; }
)";

static void reject(const char *what, const char *text, const char *option, const char *needle) {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, text, "broken.cu", 0, nullptr, nullptr);
  nvrtcResult r = nvrtcCompileProgram(program, 1, &option);
  size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, 0);
  nvrtcGetProgramLog(program, log.data());
  printf("%s: %s, log names %s: %d\n", what, nvrtcGetErrorString(r), needle,
         log.find(needle) != log.npos);
  nvrtcDestroyProgram(&program);
}

int main() {
  reject("undeclared name", "__global__ void k() { oops = 1; }", "-std=c++17", "oops");
  reject("missing header", "#include \"absent.h\"\n", "-std=c++17", "absent.h");
  reject("unknown option", "", "--no-such-option", "no-such-option");

  nvrtcProgram program;
  const char *header_name = "maths/cube.h", *kernel_name = "", *bias_name = "";
  const char *options[] = {"--gpu-architecture=compute_80", "-DOFFSET=100"};
  SHOW(nvrtcCreateProgram(&program, source, "demo.cu", 1, &header, &header_name));
  SHOW(nvrtcAddNameExpression(program, "demo::fill<int, 2>"));
  SHOW(nvrtcAddNameExpression(program, "&demo::bias"));
  SHOW(nvrtcGetLoweredName(program, "&demo::bias", &bias_name));
  SHOW(nvrtcCompileProgram(program, 2, options));
  SHOW(nvrtcAddNameExpression(program, "demo::fill<int, 3>"));
  SHOW(nvrtcGetLoweredName(program, "demo::fill<int, 3>", &kernel_name));
  nvrtcGetLoweredName(program, "demo::fill<int, 2>", &kernel_name);
  nvrtcGetLoweredName(program, "&demo::bias", &bias_name);
  printf("lowered: %s %s\n", kernel_name, bias_name);
  size_t size = 0;
  nvrtcGetPTXSize(program, &size);
  std::string ptx(size, 'x');
  nvrtcGetPTX(program, ptx.data());
  printf("size counts the terminator: %d\n", ptx.back() == 0);
  printf("targets sm_80: %d\n", ptx.find(".target sm_80") != ptx.npos);

  CUmodule module;
  CUfunction fill, architecture;
  CUdeviceptr out, bias;
  int host[4] = {};
  void *args[] = {&out};
  cudaFree(nullptr);
  printf("load: %d\n", (int)cuModuleLoadData(&module, ptx.c_str()));
  cuModuleGetFunction(&fill, module, kernel_name);
  cuModuleGetFunction(&architecture, module, "architecture");
  cuModuleGetGlobal(&bias, nullptr, module, bias_name);
  cuMemsetD32(bias, 5000, 1);
  cuMemAlloc(&out, sizeof host);
  cuLaunchKernel(fill, 1, 1, 1, 4, 1, 1, 0, nullptr, args, nullptr);
  cuLaunchKernel(architecture, 1, 1, 1, 1, 1, 1, 0, nullptr, args, nullptr);
  cuMemcpyDtoH(host, out, sizeof host);
  printf("__CUDA_ARCH__=%d values=%d %d %d\n", host[0], host[1], host[2], host[3]);
  SHOW(nvrtcDestroyProgram(&program));
  return 0;
}
