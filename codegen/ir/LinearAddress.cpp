#include "codegen/ir/LinearAddress.h"

#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

/// Whether extending the result of `operation` is the same as extending its operands.
static bool extendsExactly(const Value *operation, bool isSigned) {
  if (operation->getType()->isIntegerTy(64))
    return true;
  const auto *overflowing = dyn_cast<OverflowingBinaryOperator>(operation);
  return !overflowing ||
         (isSigned ? overflowing->hasNoSignedWrap() : overflowing->hasNoUnsignedWrap());
}

/// Returns a * b + c. Addresses wrap around, so this does too.
static int64_t multiplyAdd(int64_t a, int64_t b, int64_t c) { return uint64_t(a) * b + c; }

LinearAddress::LinearAddress(Value *pointer, const DataLayout &layout) : base(pointer) {
  while (auto *step = dyn_cast<GEPOperator>(base)) {
    SmallMapVector<Value *, APInt, 4> indices;
    APInt constant(64, 0);
    step->collectOffset(layout, 64, indices, constant);
    offset = multiplyAdd(constant.getSExtValue(), 1, offset);
    for (const auto &[index, scale] : indices)
      add(index, true, scale.getSExtValue(), 0);
    base = step->getPointerOperand();
  }
  terms.remove_if([](const auto &term) { return term.second == 0; });
}

void LinearAddress::add(Value *value, bool isSigned, int64_t scale, unsigned depth) {
  constexpr unsigned kMaxDepth = 8; // Bounds the time spent on one address.
  const unsigned bits = value->getType()->getIntegerBitWidth();
  auto extended = [&](const APInt &number) {
    return (isSigned ? number.sextOrTrunc(64) : number.zextOrTrunc(64)).getSExtValue();
  };
  auto term = [&](Value *part, int64_t factor) {
    add(part, isSigned, multiplyAdd(scale, factor, 0), depth + 1);
  };
  Value *left = nullptr, *right = nullptr;
  const APInt *constant = nullptr;
  const bool splits = depth < kMaxDepth && bits <= 64 && extendsExactly(value, isSigned);
  if (match(value, m_APInt(constant))) {
    offset = multiplyAdd(scale, extended(*constant), offset);
  } else if (splits && (isSigned || bits == 64) && match(value, m_SExtLike(m_Value(left)))) {
    add(left, true, scale, depth + 1);
  } else if (splits && match(value, m_ZExt(m_Value(left)))) {
    add(left, false, scale, depth + 1);
  } else if (splits && match(value, m_AddLike(m_Value(left), m_Value(right)))) {
    term(left, 1);
    term(right, 1);
  } else if (splits && match(value, m_Sub(m_Value(left), m_Value(right)))) {
    term(left, 1);
    term(right, -1);
  } else if (splits && match(value, m_Mul(m_Value(left), m_APInt(constant)))) {
    term(left, extended(*constant));
  } else if (splits && match(value, m_Shl(m_Value(left), m_APInt(constant))) && constant->ult(31)) {
    term(left, int64_t{1} << constant->getZExtValue());
  } else {
    int64_t &sum = terms[Term(value, isSigned || bits == 64)];
    sum = multiplyAdd(scale, 1, sum);
  }
}

bool LinearAddress::differsOnlyInOffset(const LinearAddress &other) const {
  return base == other.base && terms.size() == other.terms.size() &&
         all_of(terms,
                [&](const auto &term) { return other.terms.lookup(term.first) == term.second; });
}

size_t LinearAddress::hashAt(int64_t offset) const {
  size_t ofTerms = 0; // A sum does not depend on the order of the terms.
  for (const auto &[term, scale] : terms)
    ofTerms += hash_combine(term.getOpaqueValue(), scale);
  return hash_combine(base, offset, ofTerms);
}

} // namespace cucc::codegen
