cucc_add_llvm_library(cucc-codegen cucc-llvm-pch DeviceCode.cpp)
