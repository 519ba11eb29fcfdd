cucc_add_llvm_library(cucc-ptx cucc-llvm-pch
  InlineAsm.cpp Number.cpp Opcodes.cpp Operation.cpp Parser.cpp Scanner.cpp Translator.cpp Types.cpp
  MatrixProduct.cpp RecoverPointers.cpp Variables.cpp WholeModule.cpp
  BitInstructions.cpp CompareInstructions.cpp ControlInstructions.cpp ConvertInstructions.cpp
  IntegerInstructions.cpp MatrixInstructions.cpp MemoryInstructions.cpp RealInstructions.cpp
  SyncInstructions.cpp TextureInstructions.cpp VideoInstructions.cpp WmmaInstructions.cpp)
