cucc_add_llvm_library(cucc-numerics cucc-llvm-pch
  ContractMultiplyAdd.cpp DefineArithmetic.cpp FlushDenormals.cpp)
