// Clang splits a structure that it passes through an ellipsis into its fields, which loses its
// alignment and padding, while va_arg reads it whole. So device code passes its address instead:
//
//   f(1, s)   =>   f(1, &S(s))            va_arg(list, S)   =>   *va_arg(list, S *)
#include "cudafe/dialect/Adapters.h"
#include "cudafe/support/Ast.h"

#include <clang/Basic/Builtins.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

bool isRecordValue(const Expr &value) {
  return value.isPRValue() && value.getType()->isRecordType();
}

Expr *addressOfCopy(const ASTContext &context, Expr *value) {
  return addressOf(context,
                   new (context) MaterializeTemporaryExpr(value->getType(), value,
                                                          /*BoundToLvalueReference=*/true));
}

template <class Call> void passByAddress(const ASTContext &context, Call &call, QualType callee) {
  const auto *prototype = callee.isNull() ? nullptr : callee->getAs<FunctionProtoType>();
  if (!prototype || !prototype->isVariadic())
    return;
  // A member operator's object is among its arguments, and not among its parameters.
  const unsigned fixed = prototype->getNumParams() + isa<CXXOperatorCallExpr>(call);
  for (unsigned index = fixed; index < call.getNumArgs(); ++index) {
    Expr *argument = call.getArg(index);
    if (isRecordValue(*argument))
      call.setArg(index, addressOfCopy(context, argument));
  }
}

QualType calleeType(const ASTContext &context, const CallExpr &call) {
  const Expr *callee = call.getCallee();
  return callee->getType() == context.BoundMemberTy ? Expr::findBoundMemberType(callee)
                                                    : callee->getType()->getPointeeType();
}

/// Whether `call` is to printf or a builtin. Their arguments stay by value, because the runtime or
/// Clang reads them.
bool callsPrintfOrBuiltin(const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  return callee &&
         (callee->getBuiltinID() || (isNamed(*callee, {"printf"}) && callee->isExternC()));
}

Expr *readByAddress(const ASTContext &context, VAArgExpr &read) {
  const QualType type = read.getType();
  read.setType(context.getPointerType(type));
  return ImplicitCastExpr::Create(context, type, CK_LValueToRValue, dereference(context, &read),
                                  nullptr, VK_PRValue, {});
}

/// Appends the words of the object at `address`, so that they lie in printf's buffer as in memory.
void appendWords(const ASTContext &context, Expr *address, SmallVectorImpl<Expr *> &words) {
  const TypeInfo object = context.getTypeInfo(address->getType()->getPointeeType());
  const unsigned bits = std::min(object.Align, 64u);
  const QualType word = context.getIntTypeForBitwidth(bits, /*Signed=*/false);
  Expr *first = ImplicitCastExpr::Create(context, context.getPointerType(word), CK_BitCast, address,
                                         nullptr, VK_PRValue, {});
  for (uint64_t i = 0; i < object.Width / bits; ++i) {
    Expr *index = IntegerLiteral::Create(context, llvm::APInt(32, i), context.IntTy, {});
    Expr *element =
        new (context) ArraySubscriptExpr(first, index, word, VK_LValue, OK_Ordinary, {});
    words.push_back(ImplicitCastExpr::Create(context, word, CK_LValueToRValue, element, nullptr,
                                             VK_PRValue, {}));
  }
}

/// Clang passes only scalars to the device's printf, and `printf("%d %d %d", threadIdx)` works on a
/// GPU. Returns an expression that evaluates each object once, and then passes its words.
Expr *printWords(const ASTContext &context, CallExpr &call) {
  SmallVector<Expr *> steps, arguments;
  for (Expr *argument : call.arguments()) {
    if (!isRecordValue(*argument)) {
      arguments.push_back(argument);
      continue;
    }
    Expr *address = addressOfCopy(context, argument);
    steps.push_back(new (context)
                        OpaqueValueExpr({}, address->getType(), VK_PRValue, OK_Ordinary, address));
    appendWords(context, steps.back(), arguments);
  }
  if (steps.empty())
    return &call;
  steps.push_back(CallExpr::Create(context, call.getCallee(), arguments, call.getType(), VK_PRValue,
                                   call.getRParenLoc(), {}));
  return PseudoObjectExpr::Create(context, steps.back(), steps, steps.size() - 1);
}

/// Returns the object if `argument` is Clang's `(__builtin_trap(), object)`, or else `argument`.
Stmt *withoutTrap(Stmt *argument) {
  const auto *comma = dyn_cast_if_present<BinaryOperator>(argument);
  const auto *call = comma && comma->isCommaOp() ? dyn_cast<CallExpr>(comma->getLHS()) : nullptr;
  // The trap has no text of its own.
  return call && call->getBuiltinCallee() == Builtin::BI__builtin_trap &&
                 call->getBeginLoc() == comma->getOperatorLoc()
             ? comma->getRHS()
             : argument;
}

} // namespace

void passVariadicObjects(const Decl &function) {
  forEachEvaluated(function, [](const Stmt &statement) {
    for (Stmt *&child : const_cast<Stmt &>(statement).children())
      child = withoutTrap(child);
  });
}

void passVariadicRecordsByAddress(const ASTContext &context, Stmt &statement) {
  if (auto *call = dyn_cast<CallExpr>(&statement); call && !callsPrintfOrBuiltin(*call))
    passByAddress(context, *call, calleeType(context, *call));
  else if (auto *construction = dyn_cast<CXXConstructExpr>(&statement))
    passByAddress(context, *construction, construction->getConstructor()->getType());
  for (Stmt *&child : statement.children())
    if (auto *read = dyn_cast_if_present<VAArgExpr>(child); read && isRecordValue(*read))
      child = readByAddress(context, *read);
    else if (auto *call = dyn_cast_if_present<CallExpr>(child);
             call && call->getBuiltinCallee() == Builtin::BIprintf)
      child = printWords(context, *call);
}

} // namespace cucc::cudafe::dialect
