// The table of PTX's instructions, as of sm_80.

#include "codegen/ptx/Opcodes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

/// Whether an instruction accepts the modifier .ftz, and so flushes denormals only when .ftz is
/// given.
enum Ftz { NoFtz, HasFtz };

/// One or more opcodes, separated by spaces, that share a handler.
struct Opcodes {
  StringLiteral names;
  Handler *handler;
  Ftz ftz = NoFtz;
  Handler *floatHandler = nullptr; ///< Replaces `handler` if the type is floating point.
};

constexpr Opcodes kOpcodes[] = {
    {"add sub", integerAdd, HasFtz, floatArithmetic},
    {"addc subc", integerAdd},
    {"mul mad", integerMultiply, HasFtz, floatArithmetic},
    {"madc mul24 mad24", integerMultiply},
    {"div", integerDivide, HasFtz, floatArithmetic},
    {"rem", integerDivide},
    {"min max", integerMinMax, HasFtz, floatMinMax},
    {"abs neg", integerNegate, HasFtz, floatSign},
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

    {"fma rcp sqrt", floatArithmetic, HasFtz},
    {"copysign", floatSign},
    {"rsqrt lg2 ex2 tanh", floatApproximation, HasFtz},
    {"sin cos", floatApproximation},
    {"testp", testFloat},

    {"set setp", compare, HasFtz},
    {"selp", select},
    {"slct", selectBySign, HasFtz},

    {"mov", move},
    {"cvt", convert, HasFtz},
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
    {"istypep", testImageType},

    {"bra", branch},
    {"brx", branchByIndex},
    {"call", callFunction},
    {"ret", returnToCaller},
    {"exit trap brkpt", stop},
    {"pmevent", profilerEvent},
    {"nanosleep", sleep},
    {"bar barrier", barrier},
    {"mbarrier", mbarrier},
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

/// Whether `op` computes in float and must keep denormals, whatever the option -ftz says.
static bool keepsDenormals(const Opcodes &row, const Operation &op) {
  return row.ftz == HasFtz && !op.peek("ftz") &&
         (op.peek("f32") || op.peek("bf16") || op.peek("bf16x2"));
}

/// Exempts the instructions of `block` that follow `previous` from -ftz. If `previous` is null, the
/// whole block is exempted.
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
  const bool mustKeepDenormals = keepsDenormals(*row, op);
  Handler *handler =
      row->floatHandler && op.nextTypeIsFloatingPoint() ? row->floatHandler : row->handler;
  handler(op);
  if (mustKeepDenormals)
    markAsKeepingDenormals(block, previous);
  if (after) {
    op.builder.CreateBr(after);
    op.builder.SetInsertPoint(after);
  }
  return op.finish();
}

} // namespace cucc::ptx
