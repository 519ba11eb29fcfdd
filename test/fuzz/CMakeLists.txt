# libFuzzer's targets. They have a copy of the PTX translator with coverage, AddressSanitizer and
# the assertions in LLVM's headers.

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/codegen/ptx/*.cpp)
add_library(cucc-ptx-fuzzed OBJECT ${sources})
target_link_libraries(cucc-ptx-fuzzed PUBLIC cucc-llvm-headers cucc-codegen LLVM)
target_compile_options(cucc-ptx-fuzzed PUBLIC -O0 -UNDEBUG -fsanitize=fuzzer-no-link,address)
target_link_options(cucc-ptx-fuzzed PUBLIC -fsanitize=fuzzer,address)
target_precompile_headers(cucc-ptx-fuzzed PRIVATE
  <llvm/ADT/StringExtras.h> <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>)

add_executable(fuzz-ptx Inputs/Ptx.cpp)
target_link_libraries(fuzz-ptx PRIVATE cucc-ptx-fuzzed)

add_executable(fuzz-loader Inputs/Loader.cpp)
target_link_libraries(fuzz-loader PRIVATE cucc-ptx-fuzzed -l:libcucc-runtime.so)
target_link_directories(fuzz-loader PRIVATE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
add_dependencies(fuzz-loader cucc-jit cucc-runtime)

set_target_properties(fuzz-ptx fuzz-loader PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# Or clang-tidy would check the translator twice.
set_target_properties(cucc-ptx-fuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
