// Comparisons and selections.

#include "codegen/ptx/Opcodes.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

constexpr StringLiteral kSelectable = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";

static CmpInst::Predicate takeIntegerComparison(Operation &op, DataType type) {
  StringRef name = op.requiredModifier(type.kind == DataType::Untyped ? "eq ne"
                                       : type.isSigned() ? "eq ne lt le gt ge"
                                                         : "eq ne lt le gt ge lo ls hi hs");
  auto predicate = StringSwitch<CmpInst::Predicate>(name)
                       .Case("eq", CmpInst::ICMP_EQ)
                       .Case("ne", CmpInst::ICMP_NE)
                       .Cases({"lt", "lo"}, CmpInst::ICMP_ULT)
                       .Cases({"le", "ls"}, CmpInst::ICMP_ULE)
                       .Cases({"gt", "hi"}, CmpInst::ICMP_UGT)
                       .Default(CmpInst::ICMP_UGE);
  return type.isSigned() ? ICmpInst::getSignedPredicate(predicate) : predicate;
}

static CmpInst::Predicate takeFloatComparison(Operation &op) {
  StringRef name = op.requiredModifier("eq ne lt le gt ge equ neu ltu leu gtu geu num nan");
  bool unordered = name.consume_back("u");
  auto predicate = StringSwitch<CmpInst::Predicate>(name)
                       .Case("eq", CmpInst::FCMP_OEQ)
                       .Case("ne", CmpInst::FCMP_ONE)
                       .Case("lt", CmpInst::FCMP_OLT)
                       .Case("le", CmpInst::FCMP_OLE)
                       .Case("gt", CmpInst::FCMP_OGT)
                       .Case("ge", CmpInst::FCMP_OGE)
                       .Case("num", CmpInst::FCMP_ORD)
                       .Default(CmpInst::FCMP_UNO);
  return unordered ? CmpInst::getUnorderedPredicate(predicate) : predicate;
}

/// Compares the two sources, and returns the outcome for each of their elements.
static Values compareSources(Operation &op, DataType type) {
  Value *a = op.source(1, type), *b = op.source(2, type);
  if (!type.isFloatingPoint())
    return {op.builder.CreateICmp(takeIntegerComparison(op, type), a, b)};
  CmpInst::Predicate predicate = takeFloatComparison(op);
  bool flush = op.has("ftz");
  Values outcomes;
  for (unsigned index = 0; index < type.elements; ++index) {
    auto widened = [&](Value *value) {
      return widenFloat(op, type.elements == 1 ? value : op.field(value, 16, index), type.element(),
                        flush);
    };
    Value *left = widened(a);
    outcomes.push_back(op.builder.CreateFCmp(predicate, left, widened(b)));
  }
  return outcomes;
}

void compare(Operation &op) {
  IRBuilder<> &builder = op.builder;
  DataType result =
      op.opcode == "set" ? op.type("u32 s32 f32 u16 s16 f16 f16x2 bf16 bf16x2") : kPred;
  Values outcomes = compareSources(op, op.type((kSelectable + " " + kFloats).str()));
  // setp may have two destinations, `p|q`. For a packed type, q gets the outcome for the second
  // element. For a scalar type, it gets the negated outcome.
  if (op.opcode == "setp" && outcomes.size() == 1)
    outcomes.push_back(builder.CreateNot(outcomes[0]));
  if (StringRef combiner = op.modifier("and or xor"); !combiner.empty()) {
    Value *other = op.source(3, kPred);
    for (Value *&outcome : outcomes)
      outcome = applyLogic(op, combiner, outcome, other);
  }
  if (op.opcode == "setp")
    return op.define(outcomes[0], kPred, outcomes[1]);
  if (result.isFloatingPoint() ? result.elements != outcomes.size()
                               : result.bits < 16 * outcomes.size())
    return op.fail("the two types have different numbers of lanes");
  for (Value *&outcome : outcomes)
    outcome =
        result.isFloatingPoint()
            ? narrowFloat(op, builder.CreateUIToFP(outcome, builder.getFloatTy()), result.element())
            : builder.CreateSExt(outcome, builder.getIntNTy(result.bits / outcomes.size()));
  op.define(op.pack(outcomes), result);
}

void select(Operation &op) {
  DataType type = op.type(kSelectable);
  Value *a = op.source(1, type), *b = op.source(2, type);
  op.define(op.builder.CreateSelect(op.source(3, kPred), a, b), type);
}

void selectBySign(Operation &op) {
  DataType type = op.type(kSelectable), tested = op.type("s32 f32");
  Value *a = op.source(1, type), *b = op.source(2, type), *c = op.source(3, tested);
  Value *first = tested.isFloatingPoint()
                     ? op.builder.CreateFCmpOGE(widenFloat(op, c, tested, op.has("ftz")),
                                                ConstantFP::getZero(c->getType()))
                     : op.builder.CreateIsNotNeg(c);
  op.define(op.builder.CreateSelect(first, a, b), type);
}

} // namespace cucc::ptx
