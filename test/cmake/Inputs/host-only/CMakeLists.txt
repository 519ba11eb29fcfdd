cmake_minimum_required(VERSION 3.25)
project(host-only LANGUAGES CXX)
find_package(CUDAToolkit REQUIRED)

file(WRITE ${PROJECT_BINARY_DIR}/answer.cpp "int answer() { return 42; }")
add_executable(main ../main.cpp ${PROJECT_BINARY_DIR}/answer.cpp)
target_link_libraries(main PRIVATE CUDA::cudart_static)

# A library that cucc lacks is not found, but a target may still name it.
find_path(nccl_header nccl.h HINTS $ENV{NCCL_ROOT}/include)
find_library(nccl_library nccl HINTS $ENV{NCCL_ROOT}/lib64)
if(nccl_header OR nccl_library OR TARGET CUDA::cusparse OR NOT TARGET CUDA::cublas)
  message(FATAL_ERROR "The wrong libraries were found: ${nccl_header} ${nccl_library}")
endif()
target_link_libraries(main PRIVATE CUDA::cusparse)

# CCCL's packages are the prefix's, unless the project insists on its own.
file(WRITE ${PROJECT_BINARY_DIR}/own/cub-config.cmake "set(found_own_cub ON)")
find_package(CUB CONFIG REQUIRED NO_DEFAULT_PATH HINTS ${PROJECT_BINARY_DIR}/own)
set(ours ${CUDAToolkit_ROOT}/lib64/cmake/libcudacxx)
find_package(libcudacxx CONFIG QUIET)
if(NOT found_own_cub OR (EXISTS ${ours} AND NOT libcudacxx_DIR STREQUAL ours))
  message(FATAL_ERROR "CUB is in ${CUB_DIR}, and libcu++ in ${libcudacxx_DIR}")
endif()
