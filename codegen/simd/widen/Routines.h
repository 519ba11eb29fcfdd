// Some instructions of a thread take a hundred instructions in a gang, as a load does that each
// lane makes by itself. An unrolled kernel has hundreds of them, and LLVM's time follows the size
// of the code. So each kind is emitted once, as a *routine*: a function that the gangs call. Beside
// so long a body, the call costs little. A routine with few calls is inlined again.
#pragma once

#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

struct Routine {
  /// Calls that have the same name and the same types of arguments share a body.
  std::string name;
  llvm::MemoryEffects effects = llvm::MemoryEffects::unknown();
  bool readsMask = true; ///< If not, the body is emitted for all lanes.
};

/// Calls `routine` and returns its results. At the first call, `body` emits them from the routine's
/// parameters. It may use the gang's builder and mask, but no other value of the caller.
Values callRoutine(Gang &gang, const Routine &routine, llvm::ArrayRef<llvm::Value *> arguments,
                   llvm::function_ref<Values(llvm::ArrayRef<llvm::Value *>)> body);

/// Inlines each routine whose copies would be little code.
void inlineCheapRoutines(llvm::Module &module);

} // namespace cucc::codegen
