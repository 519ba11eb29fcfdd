cmake_minimum_required(VERSION 3.10)
project(legacy LANGUAGES C CXX)
find_package(CUDA REQUIRED)
message(STATUS "CUDA: ${CUDA_VERSION}")

set(CUDA_SEPARABLE_COMPILATION ON)
list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_35,code=sm_35)
cuda_add_executable(main ../main.cpp ../answer.cu ../scale.cu)
