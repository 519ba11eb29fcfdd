include(dialect/Hooks.cmake)

cucc_add_precompiled_header(cucc-clang-pch
  <clang/AST/DynamicRecursiveASTVisitor.h> <clang/AST/Mangle.h> <clang/CodeGen/ModuleBuilder.h>
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendActions.h>
  <clang/Lex/Preprocessor.h> <clang/Sema/Lookup.h> <clang/Sema/SemaCUDA.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/Module.h> <llvm/Support/FormatVariadic.h>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cucc_add_llvm_library(cucc-cudafe cucc-clang-pch ${sources})
target_include_directories(cucc-cudafe PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Only Clang's static libraries can be hooked.
target_link_libraries(cucc-cudafe PUBLIC cucc-codegen PRIVATE clangCodeGen clangDriver clangFrontend)
# The prelude cache knows the compiler by its build ID.
target_link_options(cucc-cudafe INTERFACE ${CUCC_HOOK_OPTIONS} LINKER:--gc-sections,--build-id)

# Clang's own headers (stddef.h, immintrin.h) are part of the prefix.
file(COPY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
  DESTINATION ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cucc/clang
  REGEX "/(altivec|arm|opencl|riscv)[^/]*$" EXCLUDE)
