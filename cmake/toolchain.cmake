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

# Other linkers record the runtime's full path in a program, but gold records only its name.
add_link_options("LINKER:-rpath,${_cucc_prefix}/lib64")

# This lets find_package find our CCCL. A project can still choose its own copy.
list(APPEND CMAKE_PREFIX_PATH "${_cucc_prefix}/lib64/cmake")

# NVIDIA's libraries cannot run on cucc's device, so a project must not find them. These two are
# often installed among the system's own libraries.
foreach(_cucc_package NCCL CUDNN cuDNN)
  set(CMAKE_DISABLE_FIND_PACKAGE_${_cucc_package} ON CACHE BOOL "cucc lacks this library")
endforeach()

# Hides the toolkits in the usual places and on PATH from find_path and find_library.
function(_cucc_ignore_other_toolkits)
  file(GLOB roots /usr/local/cuda* /opt/cuda*)
  string(REGEX MATCHALL "[^:]*/cuda[^/:]*/bin" on_path "$ENV{PATH}")
  list(TRANSFORM on_path REPLACE "/bin$" "")
  foreach(root IN LISTS roots on_path)
    if(EXISTS "${root}/include/cuda_runtime.h" AND NOT EXISTS "${root}/include/cucc")
      foreach(directory include lib lib64 lib/stubs lib64/stubs targets/x86_64-linux/include
          targets/x86_64-linux/lib targets/x86_64-linux/lib/stubs)
        list(APPEND CMAKE_IGNORE_PATH "${root}/${directory}")
      endforeach()
    endif()
  endforeach()
  list(REMOVE_DUPLICATES CMAKE_IGNORE_PATH)
  set(CMAKE_IGNORE_PATH "${CMAKE_IGNORE_PATH}" PARENT_SCOPE)
endfunction()
_cucc_ignore_other_toolkits()

function(_cucc_add_empty_target name)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
  endif()
endfunction()

# The prefix has a placeholder for each library that cucc lacks. A project that asks for the library
# is told that there is none. Its target is added last, so one that names it without asking still
# configures.
function(_cucc_hide_absent_libraries prefix)
  file(GLOB files "${prefix}/lib64/lib*.so" "${prefix}/lib64/lib*.a")
  foreach(file IN LISTS files)
    file(READ "${file}" text LIMIT 32)
    if(text MATCHES "cucc does not have" AND file MATCHES "/lib([^/]*)\\.(so|a)$")
      string(REPLACE cufile cuFile name ${CMAKE_MATCH_1})
      set(CUDA_${name}_LIBRARY "" CACHE FILEPATH "cucc lacks this library")
      cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
        CALL _cucc_add_empty_target CUDA::${name})")
    endif()
  endforeach()
endfunction()
_cucc_hide_absent_libraries("${_cucc_prefix}")
