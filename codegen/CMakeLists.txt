add_subdirectory(library)
add_subdirectory(numerics)
add_subdirectory(ptx)

# What both the compiler and the JIT need.
cucc_add_llvm_library(cucc-ir cucc-llvm-pch
  BlockOrder.cpp Optimise.cpp Passes.cpp
  portable/BuiltinVariables.cpp portable/LayOutShared.cpp portable/Parameters.cpp
  portable/Primitives.cpp portable/Reach.cpp
  target/Target.cpp)

cucc_add_llvm_library(cucc-codegen cucc-llvm-pch
  DeviceCode.cpp
  fibers/BindContext.cpp fibers/InsertConvergence.cpp fibers/ModuleRecord.cpp
  portable/CheckPortable.cpp portable/ExposeSynchronisation.cpp portable/MarkWaits.cpp
  portable/Retarget.cpp)
target_link_libraries(cucc-codegen PUBLIC cucc-ir cucc-library cucc-numerics cucc-ptx)
