cucc_add_llvm_library(cucc-ptx cucc-llvm-pch InlineAsm.cpp)
