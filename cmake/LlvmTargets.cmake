# Finds LLVM and Clang, and defines how our libraries are compiled against them.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX})

add_library(cucc-llvm-headers INTERFACE)
target_include_directories(cucc-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
# These libraries spend their time inside LLVM, so optimising them harder only slows our build.
target_compile_options(cucc-llvm-headers INTERFACE
  $<$<CONFIG:Release>:-O1> -fno-exceptions -fvisibility=hidden -ffunction-sections -fdata-sections)

# Defines a target that holds a precompiled header of the given system headers.
function(cucc_add_precompiled_header name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE cucc-llvm-headers)
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

# Defines a static library that uses LLVM's headers through the precompiled header `pch`.
function(cucc_add_llvm_library name pch)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC cucc-llvm-headers)
  target_precompile_headers(${name} REUSE_FROM ${pch})
endfunction()

cucc_add_precompiled_header(cucc-llvm-pch
  <llvm/ADT/PostOrderIterator.h> <llvm/ADT/SetVector.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringSwitch.h> <llvm/Analysis/LoopInfo.h> <llvm/Analysis/PostDominators.h>
  <llvm/Analysis/ValueTracking.h> <llvm/Analysis/VectorUtils.h> <llvm/IR/DebugInfoMetadata.h>
  <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h> <llvm/IR/PatternMatch.h> <llvm/Passes/PassBuilder.h>
  <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h> <llvm/Support/Path.h>
  <llvm/Target/TargetMachine.h> <llvm/Transforms/Utils/BasicBlockUtils.h>
  <llvm/Transforms/Utils/Cloning.h> <llvm/Transforms/Utils/Local.h>)
