// Malformed PTX is rejected with a log; cuLink joins two PTX units; cuLibrary loads a third.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>
#include <string>

static const std::string header = ".version 7.0\n.target sm_80\n.address_size 64\n";
static const std::string caller = header + R"(
.extern .func (.param .b32 y) scaled(.param .b32 x);
.visible .entry apply(.param .u64 data) {
  .reg .b32 %v;
  .reg .b64 %p;
  .param .b32 in;
  .param .b32 back;
  ld.param.u64 %p, [data];
  ld.u32 %v, [%p];
  st.param.b32 [in], %v;
  call (back), scaled, (in);
  ld.param.b32 %v, [back];
  st.u32 [%p], %v;
  ret;
})";
static const std::string callee = header + R"(
.visible .global .u32 factor = 7;
.visible .func (.param .b32 y) scaled(.param .b32 x) {
  .reg .b32 %v, %f;
  ld.param.b32 %v, [x];
  ld.global.u32 %f, [factor];
  mul.lo.u32 %v, %v, %f;
  st.param.b32 [y], %v;
  ret;
})";
static const std::string counter = header + R"(
.visible .global .u32 count = 40;
.visible .entry bump() { red.global.add.u32 [count], 1; ret; })";

static const char *name(CUresult r) {
  const char *text = "?";
  cuGetErrorName(r, &text);
  return text;
}
#define SHOW(call) printf("%-66s %s\n", #call, name(call))

static void load(const char *what, const std::string &image) {
  char log[2048] = "";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log};
  CUmodule module;
  CUresult r = cuModuleLoadDataEx(&module, image.c_str(), 2, options, values);
  bool explained = r == CUDA_ERROR_INVALID_PTX && log[0];
  printf("%-22s %s%s\n", what, name(r), explained ? " with a log" : "");
}

static CUresult add(CUlinkState link, const std::string &unit) {
  return cuLinkAddData(link, CU_JIT_INPUT_PTX, (void *)unit.c_str(), unit.size() + 1, "unit", 0,
                       nullptr, nullptr);
}

int main() {
  CUcontext context;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  load("valid", counter);
  load("unknown instruction", header + ".entry k() { frobnicate; }");
  load("undeclared register", header + ".entry k() { mov.u32 %r1, 0; }");
  load("operand type mismatch", header + ".entry k() { .reg .b64 %d; add.u32 %d, %d, 1; }");
  load("missing label", header + ".entry k() { bra NOWHERE; }");
  load("unresolved function", caller);
  load("future version", ".version 99.0\n.target sm_80\n.address_size 64\n");
  load("not PTX", "this is not a module image of any kind, only a sentence");

  CUlinkState link;
  CUmodule module;
  CUfunction function;
  CUdeviceptr data;
  void *image, *args[] = {&data};
  size_t size;
  int value = 0;
  SHOW(cuLinkCreate(0, nullptr, nullptr, &link));
  SHOW(add(link, caller));
  SHOW(add(link, callee));
  SHOW(cuLinkComplete(link, &image, &size));
  SHOW(cuModuleLoadData(&module, image));
  SHOW(cuLinkDestroy(link));
  SHOW(cuModuleGetFunction(&function, module, "absent"));
  SHOW(cuModuleGetGlobal(&data, &size, module, "absent"));
  SHOW(cuModuleGetFunction(&function, module, "apply"));
  cuMemAlloc(&data, 4);
  cuMemsetD32(data, 6, 1);
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, args, nullptr);
  cuMemcpyDtoH(&value, data, 4);
  printf("linked result: %d\n", value);
  SHOW(cuModuleUnload(module));

  CUlibrary library;
  CUkernel kernel;
  SHOW(cuLibraryLoadData(&library, counter.c_str(), 0, 0, 0, 0, 0, 0));
  SHOW(cuLibraryGetKernel(&kernel, library, "absent"));
  SHOW(cuLibraryGetKernel(&kernel, library, "bump"));
  SHOW(cuKernelGetFunction(&function, kernel));
  SHOW(cuLaunchKernel(function, 2, 1, 1, 3, 1, 1, 0, 0, 0, 0));
  SHOW(cuLaunchKernel((CUfunction)kernel, 1, 1, 1, 50, 1, 1, 0, 0, 0, 0));
  SHOW(cuLibraryGetGlobal(&data, &size, library, "count"));
  cuMemcpyDtoH(&value, data, 4);
  printf("library count: %d (%zu bytes)\n", value, size);
  SHOW(cuLibraryUnload(library));
  return 0;
}
