include(dialect/Wrapped.cmake)

cucc_add_precompiled_header(cucc-clang-pch
  <clang/AST/DynamicRecursiveASTVisitor.h> <clang/AST/Mangle.h> <clang/CodeGen/ModuleBuilder.h>
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendActions.h>
  <clang/Lex/Preprocessor.h> <clang/Sema/Lookup.h> <clang/Sema/SemaCUDA.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/Module.h> <llvm/Support/FormatVariadic.h>)

cucc_add_llvm_library(cucc-cudafe cucc-clang-pch
  Backend.cpp
  Compile.cpp
  Coverage.cpp
  DebugInfo.cpp
  Diagnostics.cpp
  GenerateIr.cpp
  HostCompiler.cpp
  HostMacros.cpp
  Invocation.cpp
  Linkage.cpp
  OptionalWarnings.cpp
  Pass.cpp
  PreludeCache.cpp
  Ptx.cpp
  Registration.cpp
  WriteFile.cpp
  dialect/ArgumentOrder.cpp
  dialect/CastAlignment.cpp
  dialect/DeviceMemory.cpp
  dialect/Dialect.cpp
  dialect/ExecutionSpaces.cpp
  dialect/Expressions.cpp
  dialect/FoldedCalls.cpp
  dialect/InlineAsm.cpp
  dialect/Lambdas.cpp
  dialect/Statements.cpp
  dialect/TargetPragmas.cpp
  dialect/Templates.cpp
  dialect/TextureReferences.cpp
  dialect/Tokens.cpp
  dialect/UnusedTemplates.cpp
  dialect/VariableLengthArrays.cpp
  dialect/Variables.cpp
  dialect/VariadicRecords.cpp
  dialect/WrongSideCalls.cpp
  source/ArgumentOrder.cpp
  source/Arithmetic.cpp
  source/Convergence.cpp
  source/DeviceProgram.cpp
  source/Directives.cpp
  source/Editor.cpp
  source/Kernels.cpp
  source/Launches.cpp
  source/Leniencies.cpp
  source/LibraryUse.cpp
  source/Linkage.cpp
  source/Merge.cpp
  source/Outline.cpp
  source/Printer.cpp
  source/Recorder.cpp
  source/SharedVariables.cpp
  source/Translate.cpp
  source/Variables.cpp
  source/Waits.cpp)
target_include_directories(cucc-cudafe PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Only Clang's static libraries can be wrapped.
target_link_libraries(cucc-cudafe PUBLIC cucc-codegen PRIVATE clangCodeGen clangDriver clangFrontend)
# The prelude cache knows the compiler by its build ID.
target_link_options(cucc-cudafe INTERFACE ${CUCC_WRAP_OPTIONS} LINKER:--gc-sections,--build-id)

# Clang's own headers (stddef.h, immintrin.h) are part of the prefix.
file(COPY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
  DESTINATION ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cucc/clang
  REGEX "/(altivec|arm|opencl|riscv)[^/]*$" EXCLUDE)
