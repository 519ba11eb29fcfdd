// Fuzzes the PTX parser and translator.
#include "codegen/ptx/WholeModule.h"

extern "C" int LLVMFuzzerTestOneInput(const char *text, size_t bytes) {
  llvm::LLVMContext context;
  llvm::consumeError(cucc::ptx::translateModule({text, bytes}, context).takeError());
  return 0;
}
