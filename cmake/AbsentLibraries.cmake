# Puts an empty linker script in the prefix for each CUDA library that cucc does not have.
#
# Otherwise CMake and the linker would go on to find the library in an installed toolkit, and a
# project would fail to configure over one target that names it. Code that uses such a library
# still fails to build: on its header, or on the functions that it calls.

# The toolchain file knows the absent libraries by this text.
set(script "/* cucc does not have this library. */\n")
set(libraries
  cudla cufftw cufile cufile_rdma cupti cusolver cusparse nppc nppial nppicc nppicom nppidei nppif
  nppig nppim nppist nppisu nppitc npps nvfatbin nvgraph nvJitLink nvjpeg nvperf_host)
list(TRANSFORM libraries APPEND .so OUTPUT_VARIABLE shared)
list(TRANSFORM libraries APPEND _static.a OUTPUT_VARIABLE static)

foreach(file IN LISTS shared static ITEMS
    cufilt.a lapack_static.a metis_static.a nvperf_target.so pcsamplingutil.so)
  file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/lib${file} CONTENT ${script})
endforeach()
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/nvvm/lib64/libnvvm.so CONTENT ${script})

foreach(file culibos.a nvrtc-builtins.so nvrtc-builtins_static.a nvToolsExt.so nvtx3interop.so)
  file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/lib${file}
    CONTENT "/* Headers and other libraries do the work of this one. */\n")
endforeach()
