# Puts libomp and its header in the prefix, with the archive that links programs to it.

set(CUCC_OPENMP_ROOT /usr CACHE PATH "Where the files of Debian's libomp-22-dev are")
set(llvm_libraries ${CUCC_OPENMP_ROOT}/lib/llvm-${LLVM_VERSION_MAJOR}/lib)
set(header ${llvm_libraries}/clang/${LLVM_VERSION_MAJOR}/include/omp.h)
set(destination ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cucc)

set(symbols "")
if(EXISTS ${header})
  file(COPY ${header} DESTINATION ${destination}/clang/include)
  configure_file(${llvm_libraries}/libomp.so.5 ${destination}/libomp.so.5 COPYONLY)
  execute_process(COMMAND nm --dynamic --defined-only ${destination}/libomp.so.5
    OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [TW] (__kmpc|GOMP|ompc?)_[a-z0-9_]*[a-z0-9]@@" symbols "${listing}")
  list(TRANSFORM symbols REPLACE " . (.*)@@" "SYMBOL(\\1)\n")
  list(JOIN symbols "" symbols)
else()
  message(WARNING "CUDA files will have no host OpenMP: set CUCC_OPENMP_ROOT")
endif()
file(CONFIGURE OUTPUT Symbols.def CONTENT "${symbols}")

add_library(cucc-openmp STATIC Forward.cpp)
target_include_directories(cucc-openmp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(cucc-openmp PRIVATE -fno-exceptions)
set_target_properties(cucc-openmp PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
