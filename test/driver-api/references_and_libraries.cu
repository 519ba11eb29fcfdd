// Texture and surface references in PTX, and the runtime API's libraries.
// RUN: %check-case
#include "calls.h"
#include "case.h"

#include <cudaTypedefs.h>

static const char kSampling[] = R"(
.version 7.0
.target sm_80
.address_size 64
.global .texref picture;
.global .surfref canvas;
.visible .entry sample(.param .u64 out, .param .f32 at) {
  .reg .f32 %x, %v<4>;
  .reg .b64 %p;
  .reg .b32 %z, %w;
  ld.param.u64 %p, [out];
  ld.param.f32 %x, [at];
  tex.2d.v4.f32.f32 {%v0, %v1, %v2, %v3}, [picture, {%x, %x}];
  mov.b32 %z, 0;
  suld.b.2d.b32.trap %w, [canvas, {%z, %z}];
  st.f32 [%p], %v0;
  st.b32 [%p + 4], %w;
  ret;
})";

static const char kCounting[] = R"(
.version 7.0
.target sm_80
.address_size 64
.visible .global .u32 count = 40;
.visible .entry bump(.param .u32 by) {
  .reg .b32 %n;
  ld.param.u32 %n, [by];
  red.global.add.u32 [count], %n;
  ret;
})";

static void references() {
  CUmodule module;
  CUfunction kernel;
  CUtexref picture;
  CUsurfref canvas;
  CUarray array, bound;
  CALL(cuModuleLoadData(&module, kSampling));
  cuModuleGetFunction(&kernel, module, "sample");
  CALL(cuModuleGetTexRef(&picture, module, "absent"));
  CALL(cuModuleGetTexRef(&picture, module, "picture"));
  CALL(cuModuleGetSurfRef(&canvas, module, "canvas"));
  CALL(cuTexRefGetArray(&bound, picture));

  const float texels[] = {10, 20, 30, 40};
  const CUDA_ARRAY3D_DESCRIPTOR shape = {2, 2, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST};
  cuArray3DCreate(&array, &shape);
  cudaMemcpy2DToArray((cudaArray_t)array, 0, 0, texels, 8, 8, 2, cudaMemcpyHostToDevice);
  CALL(cuTexRefSetArray(picture, array, CU_TRSA_OVERRIDE_FORMAT));
  CALL(cuSurfRefSetArray(canvas, array, 0));
  CALL(cuTexRefSetAddressMode(picture, 3, CU_TR_ADDRESS_MODE_WRAP));

  Buffer<float> out(8);
  float *next = out.p;
  const auto sample = [&](float at) {
    void *arguments[] = {&next, &at};
    cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
    next += 2;
  };
  sample(1);
  cuTexRefSetFilterMode(picture, CU_TR_FILTER_MODE_LINEAR);
  sample(1);
  cuTexRefSetFlags(picture, CU_TRSF_NORMALIZED_COORDINATES);
  for (int dimension : {0, 1})
    cuTexRefSetAddressMode(picture, dimension, CU_TR_ADDRESS_MODE_WRAP);
  sample(1.25f);
  Buffer<float> pitched(std::vector<float>(64, 7));
  const CUDA_ARRAY_DESCRIPTOR rows = {8, 2, CU_AD_FORMAT_FLOAT, 1};
  CALL(cuTexRefSetAddress2D(picture, &rows, (CUdeviceptr)pitched.p, 128));
  sample(0.5f);
  show("samples", out.get());

  CUfilter_mode filter;
  CUdeviceptr pointer;
  cuTexRefGetFilterMode(&filter, picture);
  cuTexRefGetAddress(&pointer, picture);
  cuSurfRefGetArray(&bound, canvas);
  printf("remembered: %d %d %d\n", filter, pointer == (CUdeviceptr)pitched.p, bound == array);
  CALL(cuModuleUnload(module));
}

static void libraries() {
  cudaLibrary_t library;
  cudaKernel_t kernel;
  unsigned kernels = 0, by = 2, value = 0;
  void *count, *arguments[] = {&by};
  CALL(cudaLibraryLoadFromFile(&library, "no such file", 0, 0, 0, 0, 0, 0));
  CALL(cudaLibraryLoadData(&library, kCounting, 0, 0, 0, 0, 0, 0));
  CALL(cudaLibraryGetKernel(&kernel, library, "absent"));
  CALL(cudaGetLastError());
  CALL(cudaLibraryGetKernelCount(&kernels, library));
  CALL(cudaLibraryEnumerateKernels(&kernel, kernels, library));
  CALL(cudaKernelSetAttributeForDevice(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000,
                                       0));
  CALL(cudaLaunchKernel((void *)kernel, 1, 1, arguments, 50000, nullptr));
  CALL(cudaLibraryGetGlobal(&count, nullptr, library, "count"));
  cudaMemcpy(&value, count, sizeof value, cudaMemcpyDeviceToHost);
  printf("%u kernel, count %u\n", kernels, value);
  CALL(cudaLibraryGetManaged(&count, nullptr, library, "count"));
  CALL(cudaLibraryUnload(library));
}

int main() {
  cudaFree(nullptr);
  references();
  libraries();
  PFN_cuDeviceGetUuid_v11040 getUuid;
  CUuuid uuid;
  CALL(cuGetProcAddress("cuDeviceGetUuid", (void **)&getUuid, 10000, 0, nullptr));
  CALL(getUuid(&uuid, 0));
}
