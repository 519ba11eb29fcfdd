// Each library writes the rule that a call broke to CUDA's error log, under that call's name.
// RUN: cucc %s -lcublas -lcublasLt -lcufft -lcurand -o %t
// RUN: rm -f %t.log; CUDA_LOG_FILE=%t.log %t 2> %t.stderr
// RUN: FileCheck %s < %t.log
// RUN: FileCheck %s --check-prefix=STDERR --implicit-check-not=cucc < %t.stderr
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  float one = 1;
  // CHECK: [cublasSger] an increment is zero
  // STDERR: cucc: cublasSger: an increment is zero
  cublasSger(handle, 1, 1, &one, &one, 0, &one, 1, &one, 1);
  // CHECK-NEXT: [cublasSscal] the handle is null
  cublasSscal(nullptr, 1, &one, &one, 1);
  // The runtime gives its own reason first.
  // CHECK-NEXT: [cublasSscal] {{.*}}{{[Ss]}}tream
  // CHECK-NEXT: [cublasSscal] invalid resource handle
  cudaStream_t destroyed;
  cudaStreamCreate(&destroyed);
  cudaStreamDestroy(destroyed);
  cublasSetStream(handle, destroyed);
  cublasSscal(handle, 1, &one, &one, 1);

  // CHECK-NEXT: [cublasLtMatmulPreferenceInit_internal] the descriptor is too small
  cublasLtMatmulPreferenceOpaque_t preference;
  cublasLtMatmulPreferenceInit_internal(&preference, 1);

  cufftHandle plan;
  // CHECK-NEXT: [cufftPlan1d] the sizes and the batch must be positive
  cufftPlan1d(&plan, 0, CUFFT_C2C, 1);
  cufftPlan1d(&plan, 4, CUFFT_C2C, 1);
  // CHECK-NEXT: [cufftExecC2C] the input is null
  cufftExecC2C(plan, nullptr, nullptr, CUFFT_FORWARD);

  curandGenerator_t generator;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_MT19937);
  // CHECK-NEXT: [curandSetGeneratorOffset] a Mersenne Twister takes no offset
  curandSetGeneratorOffset(generator, 1);
  // CHECK-NEXT: [curandGeneratePoisson] lambda must be above 0
  curandGeneratePoisson(generator, nullptr, 1, -1);
  // CHECK-NOT: {{.}}[cu
}
