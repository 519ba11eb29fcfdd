# Builds a CMake project's CUDA code with cucc:
#
#   cmake --toolchain <prefix>/share/cucc/toolchain.cmake ...

get_filename_component(_cucc_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." REALPATH)

# These also override a project that names its own toolkit ahead of project().
set(CMAKE_CUDA_COMPILER "${_cucc_prefix}/bin/nvcc")
set(CUDAToolkit_ROOT "${_cucc_prefix}")
set(CUDAToolkit_ROOT "${_cucc_prefix}" CACHE PATH "The toolkit for find_package(CUDAToolkit)")
set(CUDA_TOOLKIT_ROOT_DIR "${_cucc_prefix}" CACHE PATH "The toolkit for find_package(CUDA)")
set(ENV{CUDA_HOME} "${_cucc_prefix}")
set(ENV{CUDA_PATH} "${_cucc_prefix}")

# This lets find_package find our CCCL. A project can still choose its own copy.
list(APPEND CMAKE_PREFIX_PATH "${_cucc_prefix}/lib64/cmake")
