// The table of PTX's instructions, as of sm_80.

#include "codegen/ptx/Opcodes.h"

#include "codegen/ir/PortableIr.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

struct Opcodes {
  StringLiteral names;
  Handler *handler;
  Handler *floatHandler = nullptr; ///< Takes over if the type is a real.
};

constexpr Opcodes kOpcodes[] = {
    {"add sub", integerAdd, floatArithmetic},
    {"addc subc", integerAdd},
    {"mul mad", integerMultiply, floatArithmetic},
    {"madc mul24 mad24", integerMultiply},
    {"div", integerDivide, floatArithmetic},
    {"rem", integerDivide},
    {"min max", integerMinMax, floatMinMax},
    {"abs neg", integerNegate, floatSign},
    {"sad", sumOfDifferences},
    {"dp2a dp4a", dotProduct},

    {"and or xor not cnot", logic},
    {"lop3", lookUpLogic},
    {"shl shr", shift},
    {"shf", funnelShift},
    {"popc clz brev", countBits},
    {"bfind", findBit},
    {"bfe", extractBits},
    {"bfi", insertBits},
    {"bmsk", bitMask},
    {"szext", extendBits},
    {"fns", findNthSet},
    {"prmt", permuteBytes},

    {"fma rcp sqrt", floatArithmetic},
    {"copysign", floatSign},
    {"rsqrt sin cos lg2 ex2 tanh", floatApproximation},
    {"testp", testFloat},

    {"set setp", compare},
    {"selp", select},
    {"slct", selectBySign},

    {"mov", move},
    {"cvt", convert},
    {"cvta", convertAddress},
    {"isspacep", testAddress},

    {"ld ldu", load},
    {"st", store},
    {"atom red", atomic},
    {"fence membar", fence},
    {"cp", copyAsync},
    {"prefetch prefetchu applypriority discard", cacheHint},
    {"createpolicy", createPolicy},
    {"alloca stacksave stackrestore", manageStack},

    {"tex tld4", fetchTexel},
    {"suld sust", accessSurface},
    {"sured", reduceOnSurface},
    {"txq suq", queryImage},

    {"bra", branch},
    {"brx", branchByIndex},
    {"call", callFunction},
    {"ret", returnToCaller},
    {"exit trap brkpt", stop},
    {"pmevent", profilerEvent},
    {"nanosleep", sleep},
    {"bar barrier", barrier},
    {"mbarrier", memoryBarrier},
    {"shfl", shuffle},
    {"vote", vote},
    {"match", matchValues},
    {"redux", reduceInWarp},
    {"activemask", activeMask},

    {"ldmatrix", loadMatrix},
    {"movmatrix", transposeMatrix},
    {"mma", multiplyMatrices},
    {"wmma", warpMatrix},

    {"vadd vsub vabsdiff vmin vmax vshl vshr vset", scalarVideo},
    {"vmad", videoMultiplyAdd},
    {"vadd2 vsub2 vavrg2 vabsdiff2 vmin2 vmax2 vset2", packedVideo},
    {"vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4", packedVideo},
};

} // namespace

static const Opcodes *findOpcode(StringRef name) {
  static const StringMap<const Opcodes *> kIndex = [] {
    StringMap<const Opcodes *> index;
    for (const Opcodes &row : kOpcodes)
      for (StringRef opcode : split(row.names, ' '))
        index[opcode] = &row;
    return index;
  }();
  return kIndex.lookup(name);
}

/// Whether `instruction` computes in float and does not flush, whatever -ftz says.
static bool keepsDenormals(const Instruction &instruction) {
  constexpr StringLiteral kMayFlush[] = {"add",  "sub",   "mul", "mad",  "fma",  "div", "rcp",
                                         "sqrt", "rsqrt", "min", "max",  "abs",  "neg", "lg2",
                                         "ex2",  "tanh",  "set", "setp", "slct", "cvt"};
  const auto has = [&](StringRef modifier) {
    return is_contained(instruction.modifiers, modifier);
  };
  return (has("f32") || has("bf16") || has("bf16x2")) && !has("ftz") &&
         is_contained(kMayFlush, instruction.opcode);
}

/// Marks what follows `previous` in `block`, or all of it if that is null.
static void markAsKeepingDenormals(BasicBlock &block, const llvm::Instruction *previous) {
  for (llvm::Instruction &emitted : reverse(block)) {
    if (&emitted == previous)
      return;
    if (isa<FPMathOperator, CallInst>(emitted))
      emitted.setMetadata(codegen::kKeepsDenormalsMark, MDNode::get(block.getContext(), {}));
  }
}

std::string translateInstruction(Translator &translator, const Instruction &instruction) {
  const Opcodes *row = findOpcode(instruction.opcode);
  if (!row)
    return ("unsupported instruction '" + instruction.opcode + "'").str();
  Operation op(translator, instruction);
  BasicBlock *after = nullptr;
  if (instruction.guard) {
    after = translator.newBlock();
    BasicBlock *guarded = translator.newBlock();
    op.builder.CreateCondBr(op.read(*instruction.guard, kPred), guarded, after);
    op.builder.SetInsertPoint(guarded);
  }
  BasicBlock &block = *op.builder.GetInsertBlock();
  const llvm::Instruction *previous = block.empty() ? nullptr : &block.back();
  (row->floatHandler && op.nextTypeIsFloatingPoint() ? row->floatHandler : row->handler)(op);
  if (keepsDenormals(instruction))
    markAsKeepingDenormals(block, previous);
  if (after) {
    op.builder.CreateBr(after);
    op.builder.SetInsertPoint(after);
  }
  return op.finish();
}

} // namespace cucc::ptx
