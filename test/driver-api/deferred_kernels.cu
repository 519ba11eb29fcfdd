// The kernels of a large PTX module are compiled on first use, and behave as if loaded with it.
// RUN: %cucc %s -o %t -lcuda && CUCC_DEVICES=2 %on-each-engine %t | FileCheck %s
// RUN: CUCC_DEVICES=2 CUCC_CACHE_DIR= CUCC_PROFILE=1 %t 2>&1 | FileCheck %s --check-prefix=PROFILE
// RUN: CUCC_DEVICES=2 cucc-sanitizer %t | FileCheck %s
#include <cstdio>
#include <cuda.h>
#include <string>

static std::string moduleText() {
  std::string text = R"(
    .version 8.0
    .target sm_80
    .address_size 64
    .visible .global .u32 total = 1000;
    .const .u32 factors[2] = {3, 5};
    .func (.reg .u32 result) scale(.reg .u32 value) {
      .reg .u32 factor;
      ld.const.u32 factor, [factors + 4];
      mul.lo.u32 result, value, factor;
      ret;
    }
    .global .u64 pointer = scale;
    .visible .entry indirect() {
      .reg .u64 target;
      .reg .u32 value;
      signature: .callprototype (.reg .u32 _) _ (.reg .u32 _);
      ld.global.u64 target, [pointer];
      call (value), target, (10000), signature;
      red.global.add.u32 [total], value;
    })";
  for (int i = 0; i < 100; ++i)
    text += ".visible .entry add" + std::to_string(i) + R"(() .maxntid 64 {
      .shared .u32 staged[3];
      .reg .u32 value;
      call (value), scale, ()" +
            std::to_string(i) + R"();
      st.shared.u32 [staged], value;
      bar.sync 0;
      ld.shared.u32 value, [staged];
      red.global.add.u32 [total], value;
    })";
  return text;
}

static void launch(CUfunction function) {
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);
}

int main() {
  cudaFree(nullptr);
  CUlibrary library;
  cuLibraryLoadData(&library, moduleText().c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0);
  // CHECK: device 0: 51035, 101 kernels, 64 threads, 12 shared, 8 constant, owner 1
  // CHECK: device 1: 51530, 101 kernels, 64 threads, 12 shared, 8 constant, owner 1
  for (const int device : {0, 1}) {
    cudaSetDevice(device);
    CUmodule module, owner;
    CUfunction function;
    cuLibraryGetModule(&module, library);
    for (const char *name : {"indirect", "add7", device ? "add99" : "add0"}) {
      cuModuleGetFunction(&function, module, name);
      launch(function);
    }
    CUdeviceptr address;
    unsigned total, kernels;
    int threads, shared, constant;
    cuModuleGetGlobal(&address, nullptr, module, "total");
    cuMemcpyDtoH(&total, address, sizeof total);
    cuModuleGetFunctionCount(&kernels, module);
    cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
    cuFuncGetAttribute(&shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
    cuFuncGetAttribute(&constant, CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES, function);
    cuFuncGetModule(&owner, function);
    printf("device %d: %u, %u kernels, %d threads, %d shared, %d constant, owner %d\n", device,
           total, kernels, threads, shared, constant, owner == module);
  }
  // PROFILE: {{ 3 +[0-9.]+ +}}compilation PTX kernel
  // CHECK: unload 0
  printf("unload %d\n", cuLibraryUnload(library));

  // CHECK-COUNT-3: load 218
  for (const char *faulty :
       {".entry bad() { .reg .u32 r; nonsense.u32 r; }",
        ".extern .func absent(); .entry bad() { call absent; }",
        ".entry bad() { .shared .u8 a[50000]; .reg .u32 r; ld.volatile.shared.u32 r, [a]; }"}) {
    CUmodule module;
    printf("load %d\n", cuModuleLoadData(&module, (moduleText() + faulty).c_str()));
  }
}
