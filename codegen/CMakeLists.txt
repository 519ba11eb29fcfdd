file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/codegen/jit/[^/]*$")
cucc_add_llvm_library(cucc-codegen cucc-llvm-pch ${sources})
add_subdirectory(library)

# Clang and LLVM make millions of small objects, which jemalloc allocates faster and keeps closer.
find_library(CUCC_JEMALLOC libjemalloc.a REQUIRED)

# The program that the runtime starts to compile. Users ship it with the libraries, by this name. With
# LLVM linked in at fixed addresses, it starts with almost no relocations.
file(GLOB sources CONFIGURE_DEPENDS jit/*.cpp)
add_executable(cucc-jit ${sources})
set_target_properties(cucc-jit PROPERTIES PREFIX lib SUFFIX .so
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
llvm_map_components_to_libnames(llvm_libraries bitreader bitwriter linker passes symbolize
  x86codegen)
target_link_libraries(cucc-jit PRIVATE cucc-codegen ${llvm_libraries} ${CUCC_JEMALLOC})
target_link_options(cucc-jit PRIVATE -no-pie -static-libstdc++
  LINKER:--gc-sections,--as-needed,--build-id=sha1)
