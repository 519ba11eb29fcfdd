// Memory may be freed in a stream as soon as the last call that uses it has been submitted there.
// RUN: %check-case -lcublas -lcufft -lcurand
#include <cstdio>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <unistd.h>

template <class Use> void trial(const char *name, Use use) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  float *scratch;
  cudaMallocAsync(&scratch, 4096, stream);
  cudaMemsetAsync(scratch, 0, 4096, stream);
  // Stands for earlier work that keeps the stream busy.
  cudaLaunchHostFunc(stream, [](void *) { usleep(300000); }, nullptr);
  int status = use(scratch, stream);
  cudaFreeAsync(scratch, stream);
  printf("%s: status %d, then %s\n", name, status, cudaGetErrorName(cudaStreamSynchronize(stream)));
  cudaDeviceReset();
}

int main() {
  trial("cuBLAS", [](float *x, cudaStream_t stream) {
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSetStream(handle, stream);
    const float two = 2;
    return int(cublasSscal(handle, 1024, &two, x, 1));
  });
  trial("cuFFT", [](float *x, cudaStream_t stream) {
    cufftHandle plan;
    cufftPlan1d(&plan, 512, CUFFT_C2C, 1);
    cufftSetStream(plan, stream);
    return int(cufftExecC2C(plan, (cufftComplex *)x, (cufftComplex *)x, CUFFT_FORWARD));
  });
  trial("cuRAND", [](float *x, cudaStream_t stream) {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandSetStream(generator, stream);
    return int(curandGenerateUniform(generator, x, 1024));
  });
}
