cmake_minimum_required(VERSION 3.25)
project(targets LANGUAGES C)
find_package(CUDAToolkit REQUIRED)

file(WRITE ${PROJECT_BINARY_DIR}/main.c [[
#include <cublasLt.h>
#include <cufft.h>
#include <curand.h>
int main(void) {
  int blas = 0, fft = 0, random = 0;
  cublasGetProperty(MAJOR_VERSION, &blas);
  cufftGetVersion(&fft);
  curandGetVersion(&random);
  return !(blas == 13 && cublasLtGetVersion() == CUBLAS_VERSION && fft == CUFFT_VERSION && random);
}
]])
foreach(kind "" _static)
  add_executable(main${kind} ${PROJECT_BINARY_DIR}/main.c)
  target_link_libraries(main${kind} CUDA::cublas${kind} CUDA::cublasLt${kind} CUDA::cufft${kind}
    CUDA::curand${kind})
endforeach()
