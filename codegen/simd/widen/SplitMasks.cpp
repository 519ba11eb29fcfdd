// LLVM splits a wide vector of numbers into registers well, but on a CPU without mask registers it
// packs a wide mask into bytes. Every comparison then has to pack its results and every use to
// unpack them, which costs more than the rest of a short loop. So masks are split here, into
// vectors of 32-bit lanes that are all ones or all zeros.

#include "codegen/simd/widen/SplitMasks.h"

#include "codegen/ir/Optimise.h"
#include "codegen/target/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Pieces = SmallVector<Value *, 8>;

class MaskSplitter {
public:
  MaskSplitter(Function &function, const Target &target)
      : function(function), builder(function.getContext()), lanes(target.vectorBits() / 32),
        pieceType(FixedVectorType::get(builder.getInt32Ty(), lanes)) {}

  void run() {
    SmallVector<Instruction *> all, masks;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
      append_range(all, make_pointer_range(*block));
    for (Instruction *instruction : all) {
      builder.SetInsertPoint(instruction);
      if (!isMask(instruction)) {
        consume(*instruction);
      } else if (const std::optional<Pieces> made = produce(*instruction)) {
        pieces[instruction] = *made;
        masks.push_back(instruction);
      } else {
        joinOperands(*instruction);
      }
    }
    for (Instruction *mask : masks)
      if (auto *phi = dyn_cast<PHINode>(mask))
        completePhi(*phi);
    for (Instruction *mask : masks)
      mask->replaceAllUsesWith(PoisonValue::get(mask->getType()));
    for (Instruction *mask : masks)
      mask->eraseFromParent();
  }

private:
  unsigned pieceCount(const Value *vector) const {
    return cast<FixedVectorType>(vector->getType())->getNumElements() / lanes;
  }

  bool isMask(const Value *value) const {
    const auto *type = dyn_cast<FixedVectorType>(value->getType());
    return type && type->getElementType()->isIntegerTy(1) && type->getNumElements() % lanes == 0;
  }

  Pieces each(const Value *vector, function_ref<Value *(unsigned)> make) const {
    return map_to_vector<8>(seq(pieceCount(vector)), make);
  }

  Value *slice(Value *vector, unsigned piece) {
    return pieceCount(vector) == 1
               ? vector
               : builder.CreateShuffleVector(vector, createSequentialMask(piece * lanes, lanes, 0));
  }

  Value *join(ArrayRef<Value *> parts) {
    return parts.size() == 1 ? parts.front() : concatenateVectors(builder, parts);
  }

  Value *asCondition(Value *value) {
    return value->getType()->isIntOrIntVectorTy(1) ? value : builder.CreateIsNeg(value);
  }

  Pieces of(Value *mask) {
    if (const auto known = pieces.find(mask); known != pieces.end())
      return known->second;
    return each(mask,
                [&](unsigned piece) { return builder.CreateSExt(slice(mask, piece), pieceType); });
  }

  Pieces compare(CmpInst &comparison) {
    return each(&comparison, [&](unsigned piece) {
      Value *left = slice(comparison.getOperand(0), piece);
      return builder.CreateSExt(builder.CreateCmp(comparison.getPredicate(), left,
                                                  slice(comparison.getOperand(1), piece)),
                                pieceType);
    });
  }

  Pieces combine(Instruction::BinaryOps operation, Value *left, Value *right) {
    const Pieces a = of(left), b = of(right);
    return each(left,
                [&](unsigned piece) { return builder.CreateBinOp(operation, a[piece], b[piece]); });
  }

  Pieces choose(Value *condition, const Pieces &a, const Pieces &b) {
    const Pieces conditions = isMask(condition) ? of(condition) : Pieces(a.size(), condition);
    return map_to_vector<8>(seq(a.size()), [&](size_t piece) {
      return builder.CreateSelect(asCondition(conditions[piece]), a[piece], b[piece]);
    });
  }

  std::optional<Pieces> shuffle(ShuffleVectorInst &shuffle) {
    if (Value *bit = getSplatValue(&shuffle))
      return Pieces(
          pieceCount(&shuffle),
          builder.CreateVectorSplat(lanes, builder.CreateSExt(bit, pieceType->getElementType())));
    if (!isMask(shuffle.getOperand(0)))
      return std::nullopt;
    const Pieces sources = of(shuffle.getOperand(0));
    if (int first = 0; shuffle.isExtractSubvectorMask(first) && first % lanes == 0)
      return Pieces(ArrayRef(sources).slice(first / lanes, pieceCount(&shuffle)));
    Value *left = join(sources);
    Value *whole = builder.CreateShuffleVector(left, join(of(shuffle.getOperand(1))),
                                               shuffle.getShuffleMask());
    return each(whole, [&](unsigned piece) { return slice(whole, piece); });
  }

  std::optional<Pieces> produce(Instruction &mask) {
    Value *left = nullptr, *right = nullptr;
    if (auto *phi = dyn_cast<PHINode>(&mask))
      return each(
          phi, [&](unsigned) { return builder.CreatePHI(pieceType, phi->getNumIncomingValues()); });
    if (auto *comparison = dyn_cast<CmpInst>(&mask);
        comparison && !isMask(comparison->getOperand(0)))
      return compare(*comparison);
    if (match(&mask, m_LogicalAnd(m_Value(left), m_Value(right))))
      return combine(Instruction::And, left, right);
    if (match(&mask, m_LogicalOr(m_Value(left), m_Value(right))))
      return combine(Instruction::Or, left, right);
    if (match(&mask, m_Xor(m_Value(left), m_Value(right))))
      return combine(Instruction::Xor, left, right);
    if (auto *select = dyn_cast<SelectInst>(&mask)) {
      const Pieces on = of(select->getTrueValue());
      return choose(select->getCondition(), on, of(select->getFalseValue()));
    }
    if (isa<FreezeInst>(mask))
      return map_to_vector<8>(of(mask.getOperand(0)),
                              [&](Value *piece) { return builder.CreateFreeze(piece); });
    if (auto *moved = dyn_cast<ShuffleVectorInst>(&mask))
      return shuffle(*moved);
    return std::nullopt;
  }

  void completePhi(PHINode &phi) {
    SmallDenseMap<BasicBlock *, Pieces> incoming;
    for (const auto &[value, block] : zip(phi.incoming_values(), phi.blocks())) {
      builder.SetInsertPoint(block->getTerminator());
      if (!incoming.contains(block))
        incoming[block] = of(value);
      for (const auto &[piece, from] : zip(pieces.at(&phi), incoming.at(block)))
        cast<PHINode>(piece)->addIncoming(from, block);
    }
  }

  void joinOperands(Instruction &user) {
    for (Use &operand : user.operands())
      if (pieces.contains(operand))
        operand.set(asCondition(join(of(operand))));
  }

  /// Whether any lane is on, or all are, needs only one test.
  Value *test(ICmpInst &comparison, Value *mask, bool all) {
    const Pieces parts = of(mask);
    Value *folded = parts.front();
    for (Value *part : drop_begin(parts))
      folded = builder.CreateBinOp(all ? Instruction::And : Instruction::Or, folded, part);
    Value *bits = builder.CreateBitCast(asCondition(folded), builder.getIntNTy(lanes));
    return builder.CreateICmp(comparison.getPredicate(), bits,
                              ConstantInt::getSigned(bits->getType(), all ? -1 : 0));
  }

  Value *replacement(Instruction &user) {
    Value *mask = nullptr, *on = nullptr, *off = nullptr;
    if (match(&user, m_Select(m_Value(mask), m_Value(on), m_Value(off))) && pieces.contains(mask)) {
      const Pieces a = each(on, [&](unsigned piece) { return slice(on, piece); });
      return join(choose(mask, a, each(off, [&](unsigned piece) { return slice(off, piece); })));
    }
    if (match(&user, m_BitCast(m_Value(mask))) && pieces.contains(mask) &&
        user.getType()->isIntegerTy()) {
      Value *bits = Constant::getNullValue(user.getType());
      for (const auto &[index, piece] : enumerate(of(mask))) {
        Value *part = builder.CreateBitCast(asCondition(piece), builder.getIntNTy(lanes));
        bits = builder.CreateOr(
            builder.CreateShl(builder.CreateZExt(part, user.getType()), index * lanes), bits);
      }
      masksOfBits[bits] = mask;
      return bits;
    }
    auto *comparison = dyn_cast<ICmpInst>(&user);
    mask =
        comparison && comparison->isEquality() ? masksOfBits.lookup(user.getOperand(0)) : nullptr;
    if (mask && match(user.getOperand(1), m_CombineOr(m_Zero(), m_AllOnes())))
      return test(*comparison, mask, match(user.getOperand(1), m_AllOnes()));
    return nullptr;
  }

  void consume(Instruction &user) {
    if (Value *value = replacement(user)) {
      user.replaceAllUsesWith(value);
      user.eraseFromParent();
    } else {
      joinOperands(user);
    }
  }

  Function &function;
  IRBuilder<> builder;
  unsigned lanes;
  FixedVectorType *pieceType;
  DenseMap<Value *, Pieces> pieces;
  DenseMap<Value *, Value *> masksOfBits;
};

} // namespace

void splitMasks(SimdKernel &kernel) {
  if (kernel.target().hasMaskRegisters())
    return;
  MaskSplitter(kernel.entry(), kernel.target()).run();
  runLlvmPasses(kernel.module(), "function(dce)");
}

} // namespace cucc::codegen
