// What would crash NVIDIA's libraries, or a GPU, is a status or a sticky error here.
// RUN: cucc -I %support %s -lcublas -lcublasLt -lcufft -o %t
// RUN: CUCC_THREADS=4 %t 2>&1 | FileCheck %s
#include "statuses.h"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufftXt.h>

int main() {
  cublasHandle_t handle;
  cublasLtHandle_t light;
  cufftHandle plan;
  const float one = 1;
  float *x = upload({1, 2}), host[8] = {};
  cublasCreate(&handle);
  cublasDestroy(handle);
  cublasLtCreate(&light);
  // CHECK: cublasSscal({{.*}}): 1
  STATUS(cublasSscal(handle, 2, &one, x, 1));
  // CHECK-NEXT: cublasDestroy(handle): 1
  STATUS(cublasDestroy(handle));
  // CHECK-NEXT: cucc: cublasLtMatmul: a descriptor is null or not initialised
  // CHECK-NEXT: ): 7
  STATUS(cublasLtMatmul(light, 0, &one, x, 0, x, 0, &one, x, 0, x, 0, 0, 0, 0, 0));
  // CHECK-NEXT: ): 8
  STATUS(cufftPlan3d(&plan, 4, 4, -1, CUFFT_C2C));
  // CHECK-NEXT: ): 8
  STATUS(cufftPlan3d(&plan, 1 << 20, 1 << 20, 1 << 20, CUFFT_C2C));
  // CHECK-NEXT: ): 2
  STATUS(cufftPlan2d(&plan, 1 << 22, 1 << 22, CUFFT_Z2Z));
  // CHECK-NEXT: cucc: cufftXtSetJITCallback: callbacks in LTO IR are not supported
  // CHECK-NEXT: ): 16
  STATUS(cufftXtSetJITCallback(plan, "load", host, 1, CUFFT_CB_LD_COMPLEX, nullptr));

  size_t bytes;
  cufftComplex *signal;
  void *area;
  cudaMalloc(&signal, sizeof(cufftComplex) << 18);
  cufftCreate(&plan);
  cufftSetAutoAllocation(plan, 0);
  cufftMakePlan1d(plan, 1 << 18, CUFFT_C2C, 1, &bytes);
  // CHECK-NEXT: ): 13
  STATUS(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD));
  cudaMalloc(&area, bytes);
  cufftSetWorkArea(plan, area);
  cudaMemset(signal, 0, bytes);
  cudaMemcpy(signal, x, sizeof(cufftComplex), cudaMemcpyDeviceToDevice);
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD);
  // CHECK-NEXT: with a work area: 1 2 1 2
  show("with a work area", &signal[200000].x, 4);

  // CHECK-NEXT: cucc: cufftExecC2C: 0x{{.*}} is not the address of device memory
  // CHECK-NEXT: cudaDeviceSynchronize(): 700
  cufftPlan1d(&plan, 4, CUFFT_C2C, 1);
  cufftExecC2C(plan, (cufftComplex *)host, (cufftComplex *)x, CUFFT_FORWARD);
  STATUS(cudaDeviceSynchronize());
  cudaDeviceReset();

  // Every thread leaves OpenBLAS by a fault, and then works again.
  cublasCreate(&handle);
  for (const int64_t stride : {int64_t(1) << 36, int64_t(0)}) {
    x = upload();
    cudaMalloc(&area, 64 * 64 * 32 * sizeof(float));
    cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 64, 64, 64, &one, x, 64, stride, x,
                              64, 0, &one, (float *)area, 64, 64 * 64, 32);
    // CHECK-NEXT: cucc: cublasSgemmStridedBatched: illegal address
    // CHECK-NEXT: cudaDeviceSynchronize(): 700
    // CHECK-NEXT: cudaDeviceSynchronize(): 0
    STATUS(cudaDeviceSynchronize());
    cudaDeviceReset();
  }
}
