#include "codegen/ptx/AsmStatement.h"

#include "codegen/ir/Editing.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

constexpr StringLiteral kOperandStem = "%operand";

std::string registerName(unsigned operand) { return (kOperandStem + Twine(operand)).str(); }

std::string describe(Error error) {
  return join(split(toString(std::move(error)), kOperandStem), "%");
}

/// Returns the type of the register for an operand of `type`. An integer, such as a `bool` or a
/// `char`, takes the width that its constraint names.
static Type *registerType(Type *type, StringRef constraint) {
  unsigned bits =
      StringSwitch<unsigned>(constraint).Case("h", 16).Case("r", 32).Case("l", 64).Default(0);
  return type->isIntegerTy() && bits ? IntegerType::get(type->getContext(), bits) : type;
}

static Expected<std::vector<AsmOperand>> operandsOf(const CallInst &call, const InlineAsm &code) {
  std::vector<AsmOperand> operands;
  unsigned inputs = 0;
  for (const InlineAsm::ConstraintInfo &constraint : code.ParseConstraints()) {
    if (constraint.Type == InlineAsm::isClobber)
      continue;
    StringRef letter = constraint.Codes.front();
    if (constraint.isIndirect)
      return createStringError("unsupported asm constraint '" + letter + "'");
    if (Type *result = call.getType(); constraint.Type == InlineAsm::isOutput) {
      operands.push_back({registerType(
          result->isStructTy() ? result->getStructElementType(operands.size()) : result, letter)});
      continue;
    }
    const unsigned argument = inputs++;
    const Value *input = call.getArgOperand(argument);
    if (unsigned tied = 0; !letter.getAsInteger(10, tied))
      operands.push_back({operands[tied].type, argument, tied});
    else if (isa<ConstantInt>(input) && (letter == "n" || letter == "i"))
      operands.push_back({nullptr, argument});
    else
      operands.push_back({registerType(input->getType(), letter), argument});
  }
  return operands;
}

static std::string spell(const AsmStatement &statement, unsigned index) {
  const AsmOperand &operand = statement.operands[index];
  if (operand.type)
    return registerName(index);
  const APInt &value = cast<ConstantInt>(statement.inputOf(operand))->getValue();
  return toString(value, 10, /*Signed=*/value.getBitWidth() > 1);
}

/// Expands LLVM's escapes: $0 or ${0:x} is an operand, ${:uid} is `serial`, and $$, $( $| and $)
/// are $, { | and }.
static Expected<std::string> substitute(StringRef text, const AsmStatement &statement,
                                        size_t serial) {
  std::string result;
  for (;;) {
    StringRef plain = text.take_until([](char c) { return c == '$'; });
    result += plain;
    if (plain.size() == text.size())
      return result;
    text = text.drop_front(plain.size() + 1);
    if (size_t escape = StringRef("$(|)").find(text.take_front()); !text.empty() && escape < 4) {
      result += "${|}"[escape];
      text = text.drop_front();
      continue;
    }
    if (text.consume_front("{:uid}")) {
      result += utostr(serial);
      continue;
    }
    bool braced = text.consume_front("{");
    unsigned index = 0;
    if (text.consumeInteger(10, index) || index >= statement.operands.size())
      return createStringError("invalid operand reference in an asm statement");
    result += spell(statement, index);
    if (braced)
      text = text.split('}').second;
  }
}

/// Parses `statement`, whose text continues `unfinished`.
static Error parse(AsmStatement &statement, size_t serial, StringRef unfinished) {
  const auto &code = *cast<InlineAsm>(statement.call->getCalledOperand());
  if (Error error = operandsOf(*statement.call, code).moveInto(statement.operands))
    return error;
  if (Error error = substitute(code.getAsmString(), statement, serial).moveInto(statement.text))
    return error;
  if (!unfinished.empty())
    statement.text.insert(0, (unfinished + "\n").str());
  return parseStatements(statement.text).moveInto(statement.statements);
}

/// Whether `statement` may hold the start of an instruction, such as a guard, that `next`
/// completes.
static bool mayRunOn(const AsmStatement &statement, const CallInst &next) {
  return !statement.problem.empty() && !statement.text.empty() &&
         statement.call->getParent() == next.getParent() &&
         none_of(statement.operands, [](const AsmOperand &operand) { return operand.type; });
}

std::list<AsmStatement> readAsmStatements(Function &function) {
  std::list<AsmStatement> found;
  for (CallInst *call : codegen::instructionsOf<CallInst>(function)) {
    if (!call->isInlineAsm())
      continue;
    AsmStatement *previous = found.empty() ? nullptr : &found.back();
    AsmStatement &statement = found.emplace_back(*call);
    if (previous && mayRunOn(*previous, *call) &&
        !errorToBool(parse(statement, found.size(), previous->text)))
      previous->problem.clear();
    else if (Error error = parse(statement, found.size(), ""))
      statement.problem = describe(std::move(error));
  }
  return found;
}

void splitAt(const std::list<AsmStatement> &statements) {
  // Splitting a block moves its tail, so the last statement goes first and each tail is short.
  for (const AsmStatement &statement : reverse(statements))
    statement.call->getParent()->splitBasicBlock(statement.call);
}

bool Sharing::declares(StringRef name) const {
  return declared.contains(name) || rangeStems.contains(name.rtrim("0123456789"));
}

void Sharing::note(const Operand &operand) {
  if (!operand.name.empty() && !operand.name.starts_with(kOperandStem))
    undeclared.insert(operand.name);
  for (const Operand &part : operand.parts)
    note(part);
}

/// Adds the labels that `instruction` branches to, or their list, to `labels`.
void Sharing::note(const Instruction &instruction, StringSet<> &labels) {
  const StringRef opcode = instruction.opcode;
  const bool readsCarry = is_contained<StringRef>({"addc", "subc", "madc"}, opcode);
  readsCarryFirst |= readsCarry && !usesCarry;
  usesCarry |= readsCarry || is_contained(instruction.modifiers, "cc");
  returns |= opcode == "ret";
  if (instruction.guard)
    note(*instruction.guard);
  for (const Operand &operand : instruction.operands)
    note(operand);
  if ((opcode == "bra" || opcode == "brx") && !instruction.operands.empty())
    labels.insert(instruction.operands.back().name);
}

Sharing::Sharing(const std::list<AsmStatement> &statements) {
  int depth = 0;
  for (const AsmStatement &statement : statements) {
    StringSet<> usedLabels, ownLabels;
    auto define = [&](StringRef label) {
      declared.insert(label);
      ownLabels.insert(label);
    };
    const auto visitor =
        makeVisitor([&](const Instruction &instruction) { note(instruction, usedLabels); },
                    [&](const RegisterRange &range) { rangeStems.insert(range.stem.name); },
                    [&](const Prototype &prototype) { declared.insert(prototype.signature.name); },
                    [&](const Label &label) { define(label.name); },
                    [&](const BranchTargets &targets) {
                      define(targets.name);
                      usedLabels.insert_range(targets.labels);
                      undeclared.insert_range(targets.labels);
                    },
                    [&](const OpenBrace &) { ++depth; },
                    [&](const CloseBrace &) { isUnbalanced |= --depth < 0; },
                    [&](const auto &declaration) { declared.insert(declaration.name); });
    for (const Statement &each : statement.statements)
      std::visit(visitor, each.node);
    branchesBetweenStatements |=
        any_of(usedLabels.keys(), [&](StringRef label) { return !ownLabels.contains(label); });
  }
  isUnbalanced |= depth != 0;
  for (StringRef name : to_vector(undeclared.keys()))
    if (declares(name))
      undeclared.erase(name);
}

} // namespace cucc::ptx
