#include "codegen/sanitizer/ExposeMatrixLoads.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Editing.h"
#include "codegen/matrix/Operations.h"
#include "cucc/abi/objects.h"

using namespace llvm;

namespace cucc::codegen {

void exposeMatrixLoads(Function &function) {
  constexpr unsigned kRows = 8, kRowBytes = 16;
  for (CallInst *call : callsWith(Property::OnMatrices, function)) {
    const MatrixOperation load{call};
    if (!(load.bits() & matrix::kLoads))
      continue;
    IRBuilder<> builder(call);
    callPrimitive(builder, Primitive::SyncWarp, call->getArgOperand(0));
    Value *lane = builder.CreateURem(emitThreadRank(builder), builder.getInt32(abi::kWarpSize));
    enterIf(builder,
            builder.CreateICmpULT(lane, builder.getInt32(matrix::matricesOf(load.bits()) * kRows)));
    auto word = [&](unsigned index) {
      return builder.CreateZExt(call->getArgOperand(MatrixOperation::kFirstOperand + index),
                                builder.getInt64Ty());
    };
    Value *low = word(0);
    Value *row = load.bits() & matrix::kFromShared
                     ? builder.CreatePtrAdd(callPrimitive(builder, Primitive::SharedArena), low)
                     : builder.CreateIntToPtr(builder.CreateOr(low, builder.CreateShl(word(1), 32)),
                                              builder.getPtrTy());
    builder.CreateAlignedLoad(builder.getIntNTy(8 * kRowBytes), row,
                              Align(matrix::alignmentOf(load.bits())));
  }
}

} // namespace cucc::codegen
