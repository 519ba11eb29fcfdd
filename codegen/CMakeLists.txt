add_subdirectory(library)
add_subdirectory(numerics)
add_subdirectory(ptx)

cucc_add_llvm_library(cucc-codegen cucc-llvm-pch DeviceCode.cpp)
