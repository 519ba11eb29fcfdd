// Rewrites inline PTX into the GNU syntax that Clang checks: `%laneid` needs a second percent
// sign, and an operand with the "C" constraint is text that goes into the instruction.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// In a template, this constraint replaces "C" until the operand is known. It accepts any operand.
constexpr StringRef kPendingText = "XX";

StringLiteral *makeLiteral(ASTContext &context, StringRef text, SourceLocation location) {
  return StringLiteral::Create(context, text, StringLiteralKind::Unevaluated, /*Pascal=*/false,
                               QualType(), location);
}

StringRef literalText(const Expr *expression) {
  const auto *literal = dyn_cast<StringLiteral>(expression);
  return literal ? literal->getString() : "";
}

/// Returns `text` with register names escaped, and operand n replaced by `operands[n]`.
std::string rewriteTemplate(StringRef text, ArrayRef<std::string> operands) {
  std::string result;
  while (!text.empty()) {
    StringRef plain = text.take_until([](char c) { return c == '%'; });
    result += plain;
    text = text.drop_front(plain.size());
    if (!text.consume_front("%"))
      break;
    StringRef word = text.take_while(llvm::isAlnum), rest = text;
    unsigned operand = 0;
    if (text.consume_front("%")) {
      result += "%%";
    } else if (!rest.consumeInteger(10, operand) && operand < operands.size()) {
      result += operands[operand];
      text = rest;
    } else {
      // One letter before an operand's number or name is a modifier.
      bool isRegister = !word.empty() && llvm::isAlpha(word[0]) &&
                        text.substr(1).find_first_of("0123456789[") != 0;
      result += isRegister ? "%%" : "%";
    }
  }
  return result;
}

std::optional<std::string> evaluateText(Sema &sema, Expr *operand) {
  ExprResult pointer = sema.DefaultFunctionArrayLvalueConversion(operand);
  if (!pointer.isUsable())
    return std::nullopt;
  if (auto *name = dyn_cast<DeclRefExpr>(operand->IgnoreParenImpCasts()))
    if (auto *variable = dyn_cast<VarDecl>(name->getDecl());
        variable && !variable->getAnyInitializer())
      sema.InstantiateVariableDefinition(operand->getExprLoc(), variable);
  return pointer.get()->tryEvaluateString(sema.Context);
}

} // namespace

CUCC_HOOK(StmtResult, actOnGCCAsmStmt, Sema &sema, SourceLocation location, bool isSimple,
          bool isVolatile, unsigned outputs, unsigned inputs, IdentifierInfo **names,
          MultiExprArg constraints, MultiExprArg operands, Expr *text, MultiExprArg clobbers,
          unsigned labels, SourceLocation end) {
  if (!isDeviceCode(sema) || isSimple || labels != 0 || !isa<StringLiteral>(text))
    return original::actOnGCCAsmStmt(sema, location, isSimple, isVolatile, outputs, inputs, names,
                                     constraints, operands, text, clobbers, labels, end);

  SmallVector<IdentifierInfo *> keptNames;
  SmallVector<Expr *> keptConstraints, keptOperands;
  SmallVector<std::string> replacements;
  for (auto [index, constraint, operand] : llvm::enumerate(constraints, operands)) {
    bool isText = literalText(constraint) == "C" || literalText(constraint) == kPendingText;
    if (isText && !operand->isInstantiationDependent()) {
      std::optional<std::string> value = evaluateText(sema, operand);
      if (!value) {
        report(sema.getDiagnostics(), operand->getExprLoc(),
               "an operand with the \"C\" constraint must be a constant string");
        return StmtError();
      }
      replacements.push_back(rewriteTemplate(*value, {}));
      continue;
    }
    replacements.push_back("%" + std::to_string(keptOperands.size()));
    keptNames.push_back(names[index]);
    keptConstraints.push_back(
        isText ? makeLiteral(sema.Context, kPendingText, constraint->getBeginLoc()) : constraint);
    keptOperands.push_back(operand);
  }
  if (std::string rewritten = rewriteTemplate(literalText(text), replacements);
      rewritten != literalText(text))
    text = makeLiteral(sema.Context, rewritten, text->getBeginLoc());
  return original::actOnGCCAsmStmt(sema, location, isSimple, isVolatile, outputs,
                                   keptOperands.size() - outputs, keptNames.data(), keptConstraints,
                                   keptOperands, text, clobbers, labels, end);
}

} // namespace cucc::cudafe::dialect
