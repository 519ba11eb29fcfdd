# The front end links only with the code generator.
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/codegen/Passes.cpp)
  return()
endif()

include(dialect/Wrapped.cmake)

cucc_add_precompiled_header(cucc-clang-pch
  <clang/AST/DynamicRecursiveASTVisitor.h> <clang/AST/Mangle.h> <clang/CodeGen/ModuleBuilder.h>
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendActions.h>
  <clang/Lex/Preprocessor.h> <clang/Sema/Lookup.h> <clang/Sema/SemaCUDA.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/Module.h> <llvm/Support/FormatVariadic.h>)

cucc_add_llvm_library(cucc-cudafe cucc-clang-pch
  Backend.cpp
  Compile.cpp
  Diagnostics.cpp
  GenerateIr.cpp
  HostCompiler.cpp
  Invocation.cpp
  Pass.cpp
  Registration.cpp
  dialect/Dialect.cpp
  dialect/ExecutionSpaces.cpp
  dialect/Expressions.cpp
  dialect/InlineAsm.cpp
  dialect/Lambdas.cpp
  dialect/Templates.cpp
  dialect/Tokens.cpp
  dialect/Variables.cpp
  dialect/WrongSideCalls.cpp)
target_include_directories(cucc-cudafe PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Only Clang's static libraries can be wrapped.
target_link_libraries(cucc-cudafe PUBLIC cucc-codegen PRIVATE clangCodeGen clangDriver clangFrontend)
target_link_options(cucc-cudafe INTERFACE ${CUCC_WRAP_OPTIONS} LINKER:--gc-sections)

# Clang's own headers (stddef.h, immintrin.h, omp.h) are part of the prefix.
set(clang_resources ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib64/cucc)
file(CREATE_LINK ${clang_resources} ${PROJECT_BINARY_DIR}/lib64/cucc/clang SYMBOLIC)
