cucc_add_llvm_library(cucc-numerics cucc-llvm-pch
  ContractMultiplyAdd.cpp ContractNarrowReals.cpp DefineArithmetic.cpp FlushDenormals.cpp
  InlineLate.cpp KeepDenormals.cpp)
