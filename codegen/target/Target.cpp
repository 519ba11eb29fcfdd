#include "codegen/target/Target.h"

using namespace llvm;

namespace cucc::codegen {

void setHostTriple(Module &module) {
  const Triple triple("x86_64-pc-linux-gnu");
  module.setTargetTriple(triple);
  module.setDataLayout(triple.computeDataLayout());
}

void setBaselineCpu(Function &function) {
  function.addFnAttr("target-cpu", "x86-64-v3");
  function.addFnAttr("target-features", "");
  // A large frame must not step over the guard page of a fiber's stack.
  function.addFnAttr("probe-stack", "inline-asm");
  function.setUWTableKind(UWTableKind::Async);
}

} // namespace cucc::codegen
