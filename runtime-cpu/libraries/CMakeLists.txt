# The CUDA libraries: each is a shared object of its own, on submit/LibraryCalls.h.

find_package(Boost CONFIG REQUIRED)

# What the libraries use of support/.
add_library(cucc-library-support OBJECT ../support/Cpu.cpp ../support/Error.cpp ../support/Mapping.cpp)
target_link_libraries(cucc-library-support PRIVATE Boost::headers)
set_target_properties(cucc-library-support PROPERTIES CXX_VISIBILITY_PRESET hidden)

# The libraries' own loops are vectorised for the least processor that cucc supports.
add_compile_options(-mavx2 -mfma -mf16c -fopenmp-simd -fcx-limited-range -fno-math-errno
  $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)

# Defines cucc-`name` from the .cpp files of the folder `name`. It exports the symbols that match
# EXPORTS, so what LINKS brings in statically never meets a program's own copy. USES names others of
# these libraries. With VERSION, CUDA's names for the library lead to it.
#
# As the runtime, it has no SONAME, and the linker is given scripts: a program then runs without an
# rpath, and never finds an installed toolkit's library instead.
function(cucc_add_cuda_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" VERSION "EXPORTS;LINKS;USES")
  set(target cucc-${name})
  set(libraries ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(${target} SHARED ${sources})
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL "")
  target_compile_options(${target} PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)

  set(map ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${map} CONTENT "{ global: extern \"C++\" { ${arg_EXPORTS}; }; local: *; };")
  target_link_options(${target} PRIVATE -static-libstdc++
    LINKER:--version-script=${map},--gc-sections,-Bsymbolic-functions,-z,nodelete,-z,defs)
  set_target_properties(${target} PROPERTIES NO_SONAME ON LINK_DEPENDS ${map}
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")

  # Linking by name keeps the build tree's path out of it.
  target_link_directories(${target} PRIVATE ${libraries})
  foreach(used IN LISTS arg_USES ITEMS runtime)
    add_dependencies(${target} cucc-${used})
    target_link_libraries(${target} PRIVATE -l:libcucc-${used}.so)
  endforeach()
  target_link_libraries(${target} PRIVATE cucc-library-support ${arg_LINKS})

  if(arg_VERSION)
    foreach(script lib${name}.so lib${name}_static.a)
      file(GENERATE OUTPUT ${libraries}/${script} CONTENT "INPUT(lib${target}.so)\n")
    endforeach()
    file(CREATE_LINK lib${target}.so ${libraries}/lib${name}.so.${arg_VERSION} SYMBOLIC)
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
# Its loops vectorise only with the math library inlined, which must round as it does elsewhere.
target_compile_options(cucc-curand PRIVATE -ffp-contract=off
  $<$<CXX_COMPILER_ID:Clang>:-mllvm=-inline-threshold=1500>)
