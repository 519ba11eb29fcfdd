# The CUDA libraries: each is a shared object of its own, on submit/LibraryCalls.h.

find_package(Boost CONFIG REQUIRED)

# What the libraries use of support/.
add_library(cucc-library-support OBJECT ../support/Cpu.cpp ../support/Error.cpp ../support/Mapping.cpp)
target_link_libraries(cucc-library-support PRIVATE Boost::headers)
set_target_properties(cucc-library-support PROPERTIES CXX_VISIBILITY_PRESET hidden)

# The libraries' own loops are vectorised for the oldest processor that cucc supports.
add_compile_options(-mavx2 -mfma -mf16c -fopenmp-simd -fcx-limited-range -fno-math-errno
  $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)

# Defines cucc-`name` from the .cpp files of the folder `name`. EXPORTS is the pattern of its public
# symbols, LINKS names static libraries, and USES others of these libraries. With VERSION, it stands
# in for CUDA's library of that name.
function(cucc_add_cuda_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" VERSION "EXPORTS;LINKS;USES")
  set(target cucc-${name})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  cucc_add_isolated_library(${name} ${arg_EXPORTS} ${sources})
  target_compile_options(${target} PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions,-z,nodelete,-z,defs)
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")

  # Linking by name keeps the build tree's path out of the library.
  target_link_directories(${target} PRIVATE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  foreach(used IN LISTS arg_USES ITEMS runtime)
    add_dependencies(${target} cucc-${used})
    target_link_libraries(${target} PRIVATE -l:libcucc-${used}.so)
  endforeach()
  target_link_libraries(${target} PRIVATE cucc-library-support ${arg_LINKS})
  if(arg_VERSION)
    cucc_stand_in_for(${target} ${name} ${arg_VERSION})
  endif()
endfunction()

# cuBLAS and cuBLASLt share one copy of OpenBLAS, and their handles.
find_library(CUCC_OPENBLAS libopenblas64.a PATH_SUFFIXES openblas64-serial REQUIRED
  DOC "OpenBLAS as a static library without threads, and with 64-bit integers")
cucc_add_cuda_library(blas EXPORTS "cucc::blas::*" LINKS ${CUCC_OPENBLAS})
target_link_options(cucc-blas PRIVATE
  LINKER:--wrap=blas_memory_alloc,--wrap=blas_memory_free,--wrap=gotoblas_dynamic_quit,--wrap=getenv)
cucc_add_cuda_library(cublas VERSION ${CUCC_CUDA_MAJOR} EXPORTS "cublas*" USES blas)
cucc_add_cuda_library(cublasLt VERSION ${CUCC_CUDA_MAJOR} EXPORTS "cublasLt*" USES blas)

foreach(part fftw3_threads fftw3f_threads fftw3 fftw3f)
  find_library(CUCC_${part} lib${part}.a REQUIRED)
  list(APPEND fftw ${CUCC_${part}})
endforeach()
cucc_add_cuda_library(cufft VERSION 12 EXPORTS "cufft*" LINKS ${fftw})
file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libcufft_static_nocallback.a
  CONTENT "INPUT(libcucc-cufft.so)\n")

target_precompile_headers(cucc-blas PRIVATE ../Precompiled.h <complex>)
foreach(target cucc-cublas cucc-cublasLt cucc-cufft)
  target_precompile_headers(${target} REUSE_FROM cucc-blas)
endforeach()

cucc_add_cuda_library(curand VERSION 10 EXPORTS "curand*")
# cuRAND's loops vectorise only with the math library inlined, which must round as it does elsewhere.
target_compile_options(cucc-curand PRIVATE -ffp-contract=off
  $<$<CXX_COMPILER_ID:Clang>:-mllvm=-inline-threshold=1500>)
