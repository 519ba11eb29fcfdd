cucc_add_llvm_library(cucc-ptx cucc-llvm-pch
  BitInstructions.cpp CompareInstructions.cpp ConvertInstructions.cpp InlineAsm.cpp
  IntegerInstructions.cpp MatrixInstructions.cpp MemoryInstructions.cpp Opcodes.cpp Operation.cpp
  Parser.cpp RealInstructions.cpp SyncInstructions.cpp Translator.cpp Types.cpp
  VideoInstructions.cpp)
