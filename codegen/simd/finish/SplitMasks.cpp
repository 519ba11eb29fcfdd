// LLVM splits a wide vector of numbers into registers well. But on a CPU without mask registers it
// packs a wide mask into bytes, so every comparison packs its results and every use unpacks them.
// That costs more than the rest of a short loop. This pass splits each mask into *pieces*: vectors
// of one register, whose 32-bit lanes are all ones or all zeros.

#include "codegen/simd/finish/SplitMasks.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Optimise.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/ir/Vectors.h"
#include "codegen/target/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Pieces = SmallVector<Value *>;

class MaskSplitter {
public:
  MaskSplitter(Function &function, const Target &target)
      : function(function), builder(function.getContext()), lanes(target.lanesOf(32)),
        pieceType(FixedVectorType::get(builder.getInt32Ty(), lanes)) {}

  void run() {
    SmallVector<Instruction *> masks;
    for (Instruction *instruction : reachableInstructions(function)) {
      builder.SetInsertPoint(instruction);
      if (const Pieces made = isMask(instruction) ? splitMask(*instruction) : Pieces();
          !made.empty()) {
        pieces[instruction] = made;
        masks.push_back(instruction);
      } else if (Value *replacement = rewriteUser(*instruction)) {
        replaceAndErase(*instruction, replacement);
      } else {
        for (Use &operand : instruction->operands())
          if (pieces.contains(operand))
            operand.set(asCondition(concatenate(builder, piecesOf(operand))));
      }
    }
    for (Instruction *mask : masks)
      if (auto *phi = dyn_cast<PHINode>(mask))
        completePhi(*phi);
    for (Instruction *mask : masks)
      replaceAndErase(*mask, PoisonValue::get(mask->getType()));
  }

private:
  unsigned pieceCount(const Value *mask) const { return partCount(mask->getType()) / lanes; }

  bool isMask(const Value *value) const {
    Type *type = value->getType();
    return type->isVectorTy() && type->isIntOrIntVectorTy(1) && partCount(type) % lanes == 0;
  }

  Value *asCondition(Value *piece) {
    return piece->getType()->isIntOrIntVectorTy(1) ? piece : builder.CreateIsNeg(piece);
  }

  Value *asBits(Value *piece) {
    return builder.CreateBitCast(asCondition(piece), builder.getIntNTy(lanes));
  }

  /// Splits two vectors into registers, and calls `make` for each corresponding pair.
  Pieces zipPieces(Value *left, Value *right,
                   function_ref<Value *(unsigned, Value *, Value *)> make) {
    return map_to_vector(seq(pieceCount(left)), [&](unsigned index) {
      Value *first = registerOf(left, index);
      return make(index, first, registerOf(right, index));
    });
  }

  /// Returns one register's worth of `vector`. For a mask, that is a piece.
  Value *registerOf(Value *vector, unsigned index) {
    if (const auto known = pieces.find(vector); known != pieces.end())
      return known->second[index];
    Value *part = slice(builder, vector, index * lanes, lanes);
    return isMask(vector) ? builder.CreateSExt(part, pieceType) : part;
  }

  Pieces piecesOf(Value *mask) {
    return map_to_vector(seq(pieceCount(mask)),
                         [&](unsigned index) { return registerOf(mask, index); });
  }

  Pieces splitSelect(SelectInst &select) {
    Value *condition = select.getCondition();
    return zipPieces(select.getTrueValue(), select.getFalseValue(),
                     [&](unsigned index, Value *ifTrue, Value *ifFalse) {
                       Value *part = isMask(condition) ? registerOf(condition, index) : condition;
                       return builder.CreateSelect(asCondition(part), ifTrue, ifFalse);
                     });
  }

  Pieces splitShuffle(ShuffleVectorInst &shuffle) {
    if (Value *bit = getSplatValue(&shuffle))
      return Pieces(
          pieceCount(&shuffle),
          builder.CreateVectorSplat(lanes, builder.CreateSExt(bit, builder.getInt32Ty())));
    if (!isMask(shuffle.getOperand(0)))
      return {};
    const Pieces sources = piecesOf(shuffle.getOperand(0));
    if (int first = 0; shuffle.isExtractSubvectorMask(first) && first % lanes == 0)
      return Pieces(ArrayRef(sources).slice(first / lanes, pieceCount(&shuffle)));
    Value *left = concatenate(builder, sources);
    Value *right = concatenate(builder, piecesOf(shuffle.getOperand(1)));
    return split(builder, builder.CreateShuffleVector(left, right, shuffle.getShuffleMask()),
                 lanes);
  }

  /// Computes the pieces of `mask` from those of its operands. Returns no pieces if the instruction
  /// cannot be split.
  Pieces splitMask(Instruction &mask) {
    Value *left = nullptr, *right = nullptr;
    auto bitwise = [&](Instruction::BinaryOps operation) {
      return zipPieces(left, right, [&](unsigned, Value *a, Value *b) {
        return builder.CreateBinOp(operation, a, b);
      });
    };
    if (isa<PHINode>(mask))
      return map_to_vector(seq(pieceCount(&mask)),
                           [&](unsigned) -> Value * { return builder.CreatePHI(pieceType, 2); });
    if (CmpPredicate predicate;
        match(&mask, m_Cmp(predicate, m_Value(left), m_Value(right))) && !isMask(left))
      return zipPieces(left, right, [&](unsigned, Value *a, Value *b) {
        return builder.CreateSExt(builder.CreateCmp(predicate, a, b), pieceType);
      });
    if (match(&mask, m_LogicalAnd(m_Value(left), m_Value(right))))
      return bitwise(Instruction::And);
    if (match(&mask, m_LogicalOr(m_Value(left), m_Value(right))))
      return bitwise(Instruction::Or);
    if (match(&mask, m_Xor(m_Value(left), m_Value(right))))
      return bitwise(Instruction::Xor);
    if (auto *select = dyn_cast<SelectInst>(&mask))
      return splitSelect(*select);
    if (isa<FreezeInst>(mask))
      return map_to_vector(piecesOf(mask.getOperand(0)),
                           [&](Value *piece) { return builder.CreateFreeze(piece); });
    auto *shuffle = dyn_cast<ShuffleVectorInst>(&mask);
    return shuffle ? splitShuffle(*shuffle) : Pieces();
  }

  void completePhi(PHINode &phi) {
    // A phi must have one value for a predecessor, even if it has several edges from it.
    SmallDenseMap<BasicBlock *, Pieces> incoming;
    for (const auto &[value, block] : zip(phi.incoming_values(), phi.blocks())) {
      builder.SetInsertPoint(block->getTerminator());
      if (!incoming.contains(block))
        incoming[block] = piecesOf(value);
      for (const auto &[piece, from] : zip(pieces.at(&phi), incoming.at(block)))
        cast<PHINode>(piece)->addIncoming(from, block);
    }
  }

  /// Returns a replacement for `user` that works directly on the pieces of a mask, or null if there
  /// is none.
  Value *rewriteUser(Instruction &user) {
    if (auto *select = dyn_cast<SelectInst>(&user);
        select && pieces.contains(select->getCondition()))
      return concatenate(builder, splitSelect(*select));
    Value *source = nullptr;
    if (match(&user, m_BitCast(m_Value(source))) && pieces.contains(source) &&
        user.getType()->isIntegerTy()) {
      Value *bits = Constant::getNullValue(user.getType());
      for (const auto &[index, piece] : enumerate(piecesOf(source)))
        bits = builder.CreateOr(
            builder.CreateShl(builder.CreateZExt(asBits(piece), user.getType()), index * lanes),
            bits);
      masksOfBits[bits] = source;
      return bits;
    }
    // To test whether any lane is set, or all are, the pieces can be combined first.
    CmpPredicate predicate;
    if (!match(&user, m_ICmp(predicate, m_Value(source), m_CombineOr(m_Zero(), m_AllOnes()))) ||
        !ICmpInst::isEquality(predicate) || !masksOfBits.contains(source))
      return nullptr;
    const bool testsAll = match(user.getOperand(1), m_AllOnes());
    const Pieces parts = piecesOf(masksOfBits.at(source));
    Value *bits = asBits(testsAll ? builder.CreateAnd(parts) : builder.CreateOr(parts));
    return builder.CreateICmp(predicate, bits,
                              ConstantInt::getSigned(bits->getType(), testsAll ? -1 : 0));
  }

  Function &function;
  IRBuilder<> builder;
  unsigned lanes;
  FixedVectorType *pieceType;
  DenseMap<Value *, Pieces> pieces;
  /// Maps each integer that was bitcast from a split mask to that mask.
  DenseMap<Value *, Value *> masksOfBits;
};

} // namespace

void splitMasks(SimdKernel &kernel) {
  if (kernel.target().hasMaskRegisters)
    return;
  for (Function &function : definedFunctions(kernel.module()))
    MaskSplitter(function, kernel.target()).run();
  runLlvmPasses(kernel.module(), "function(dce)");
}

} // namespace cucc::codegen
