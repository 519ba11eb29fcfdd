// Wraps the operands of the operations that C++ leaves undefined and a GPU does not:
//
//   i / n   =>   i / cucc::divisor(n)         (int)x   =>   (int)cucc::saturated<int>(x)
//   1 << k  =>   1 << cucc::shiftCount(k)     i += x   =>   cucc::target(i) += x
#include "cudafe/source/Rewrites.h"

#include <map>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

/// Whether `value` is a member of blockDim or gridDim. Those are never zero, so dividing by them
/// needs no guard.
bool isGridDimension(const Expr &value) {
  const auto *member = dyn_cast<MemberExpr>(value.IgnoreParenImpCasts());
  const VarDecl *variable = member ? namedVariable(*member->getBase()) : nullptr;
  return variable && variable->hasAttr<CUDADeviceAttr>() &&
         isNamed(*variable, {"blockDim", "gridDim"});
}

void guardOperator(Editor &editor, const BinaryOperator &operation) {
  const auto *compound = dyn_cast<CompoundAssignOperator>(&operation);
  BinaryOperatorKind kind = compound
                                ? BinaryOperator::getOpForCompoundAssignment(operation.getOpcode())
                                : operation.getOpcode();
  QualType type = compound ? compound->getComputationResultType() : operation.getType();
  const Expr *left = operation.getLHS(), *right = operation.getRHS();
  bool isShift = BinaryOperator::isShiftOp(kind);
  bool converts = compound && type->isRealFloatingType() && left->getType()->isIntegerType() &&
                  !left->getType()->isBooleanType();
  if (!converts && !(type->isIntegerType() && (isShift || kind == BO_Div || kind == BO_Rem)))
    return;
  if (Expr::EvalResult constant; !converts && right->EvaluateAsInt(constant, editor.ast)) {
    const llvm::APSInt &value = constant.Val.getInt();
    if (isShift ? value.ult(editor.ast.getTypeSize(type)) : value.isStrictlyPositive())
      return;
  }
  if (!converts && !isShift && isGridDimension(*right))
    return;

  if (compound && left->refersToBitField())
    editor.refuse(operation.getOperatorLoc(), "this compound assignment to a bit-field");
  else if (!converts)
    editor.wrap(right->getSourceRange(), Nesting::Operand,
                isShift ? "cucc::shiftCount(" : "cucc::divisor(", ")");
  else if (!sharedVolatileOperand(operation)) // Convergence.cpp wraps volatile targets.
    editor.wrap(left->getSourceRange(), Nesting::Access, "cucc::target(", ")");
}

/// Returns the conversion from floating point to integer that `statement` performs, or null. The
/// conversion within an explicit cast is returned for the cast, and not again for itself.
const CastExpr *conversionIn(const Stmt &statement) {
  const auto *cast = dyn_cast<CastExpr>(&statement);
  const auto *inner = cast ? dyn_cast<ImplicitCastExpr>(cast->getSubExpr()) : nullptr;
  if (isa<ExplicitCastExpr>(statement) && inner && inner->isPartOfExplicitCast())
    cast = inner;
  else if (const auto *implicit = dyn_cast<ImplicitCastExpr>(&statement);
           implicit && implicit->isPartOfExplicitCast())
    return nullptr;
  return cast && cast->getCastKind() == CK_FloatingToIntegral ? cast : nullptr;
}

/// The types to which the instances of a template implicitly convert one operand.
struct ImplicitConversion {
  Span operand;
  std::optional<Span> assignee; ///< If the operand is the right side of an assignment.
  std::set<std::string> types;
  llvm::DenseSet<const FunctionDecl *> functions;
};

void guardConversion(Editor &editor, const DeviceProgram &program,
                     const ImplicitConversion &conversion) {
  bool isAlwaysTheSame =
      conversion.types.size() == 1 &&
      conversion.functions.size() >= program.instancesOf(**conversion.functions.begin());
  if (isAlwaysTheSame)
    editor.wrap(conversion.operand, Nesting::Conversion,
                "cucc::saturated<" + *conversion.types.begin() + ">(", ")");
  else if (conversion.assignee) // A class may have an assignment operator for each type.
    editor.wrap(*conversion.assignee, Nesting::Conversion, "cucc::target(", ")");
  else
    editor.wrap(conversion.operand, Nesting::Conversion, "cucc::saturating(", ")");
}

} // namespace

void guardArithmetic(Editor &editor, const DeviceProgram &program) {
  std::map<std::pair<unsigned, unsigned>, ImplicitConversion> conversions;
  llvm::DenseMap<const Stmt *, const Expr *> assignees;
  for (const auto &[function, info] : program.functions)
    for (const Stmt *statement : info.statements) {
      if (!editor.pieceAt(statement->getBeginLoc()))
        continue;
      if (const auto *operation = dyn_cast<BinaryOperator>(statement)) {
        guardOperator(editor, *operation);
        if (operation->getOpcode() == BO_Assign && !operation->getLHS()->refersToBitField())
          assignees[operation->getRHS()] = operation->getLHS();
      }
      const CastExpr *conversion = conversionIn(*statement);
      if (!conversion || conversion->isCXX11ConstantExpr(editor.ast))
        continue;
      std::optional<Span> operand = editor.spanOf(conversion->getSubExpr()->getSourceRange());
      if (const auto *cast = dyn_cast<ExplicitCastExpr>(statement); cast && operand) {
        if (auto type = editor.spanOf(cast->getTypeInfoAsWritten()->getTypeLoc().getSourceRange()))
          editor.wrap(*operand, Nesting::Conversion,
                      "cucc::saturated<" + editor.spell(*type) + ">(", ")");
      } else if (operand) {
        ImplicitConversion &known = conversions[{operand->first, operand->last}];
        known.operand = *operand;
        if (const Expr *assignee = assignees.lookup(statement))
          known.assignee = editor.spanOf(assignee->getSourceRange());
        known.types.insert(
            conversion->getType().getCanonicalType().getUnqualifiedType().getAsString());
        known.functions.insert(function);
      }
    }

  for (const ImplicitConversion &conversion : llvm::make_second_range(conversions))
    guardConversion(editor, program, conversion);
}

} // namespace cucc::cudafe::source
