#pragma once

#include "codegen/ptx/Translator.h"

#include <llvm/ADT/SmallBitVector.h>

namespace cucc::ptx {

using Values = llvm::SmallVector<llvm::Value *, 4>;

/// One instruction while it is translated. Its handler takes the modifiers and operands that it
/// knows, and whatever is left is an error. After an error the accessors return placeholders of the
/// right type, so that handlers need no checks. Lists of choices are words separated by spaces.
class Operation {
public:
  Operation(Translator &translator, const Instruction &instruction);

  /// Takes the first modifier that is one of `choices`, or returns "".
  llvm::StringRef modifier(llvm::StringRef choices);
  llvm::StringRef requiredModifier(llvm::StringRef choices);
  bool has(llvm::StringRef choices) { return !modifier(choices).empty(); }
  /// Whether that modifier is there, which stays to be taken.
  bool peek(llvm::StringRef choice) const { return llvm::is_contained(modifiers, choice); }
  /// Takes modifiers that mean nothing on a CPU. A choice that ends in "::" is a prefix.
  void ignore(llvm::StringRef choices);
  /// Takes the next type modifier.
  DataType type(llvm::StringRef choices);
  bool nextTypeIsFloatingPoint() const;

  unsigned operandCount() const { return instruction.operands.size(); }
  const Operand &operand(unsigned index);
  /// The `count` parts of a vector operand. A scalar is a vector of one.
  std::vector<Operand> parts(unsigned index, unsigned count) {
    return parts(operand(index), count);
  }
  std::vector<Operand> parts(const Operand &whole, unsigned count);

  llvm::Value *read(const Operand &operand, DataType type);
  void write(const Operand &operand, llvm::Value *value, DataType type);
  llvm::Value *source(unsigned index, DataType type) { return read(operand(index), type); }
  Values sources(unsigned index, unsigned count, DataType type);
  /// Writes the first operand and, if that is written `d|p`, its predicate.
  void define(llvm::Value *value, DataType type, llvm::Value *predicate = nullptr);
  /// Writes `values` to the parts of a vector operand.
  void writeVector(const Operand &whole, llvm::ArrayRef<llvm::Value *> values, DataType type);
  /// Lets registers be wider than the type, as they may be for ld, st and cvt.
  void allowWiderRegisters() { exactWidths = false; }

  /// The generic pointer for an address operand in the state space `space`, or "" for generic.
  llvm::Value *address(unsigned index, llvm::StringRef space);
  llvm::Value *sharedPointer(llvm::Value *address);
  llvm::Value *sharedAddress(llvm::Value *pointer);

  /// Calls any function, such as a primitive. A null `result` is void.
  llvm::CallInst *call(const llvm::Twine &name, llvm::Type *result,
                       llvm::ArrayRef<llvm::Value *> arguments = {});
  /// Calls the function that the device library defines as `PTX(Result, name)`. Integers narrower
  /// than a word, predicates included, are passed and returned as words.
  llvm::Value *callLibrary(const llvm::Twine &name, std::optional<DataType> result,
                           llvm::ArrayRef<llvm::Value *> arguments);
  /// The same for a function that returns nothing.
  void callLibrary(const llvm::Twine &name, llvm::ArrayRef<llvm::Value *> arguments) {
    callLibrary(name, std::nullopt, arguments);
  }
  /// Writes the result of such a function to the first operand.
  void defineByLibrary(const llvm::Twine &name, DataType type,
                       llvm::ArrayRef<llvm::Value *> arguments) {
    define(callLibrary(name, type, arguments), type);
  }
  /// Calls CUDA's math function `name`.
  llvm::Value *callMath(const llvm::Twine &name, llvm::Type *result,
                        llvm::ArrayRef<llvm::Value *> arguments);

  llvm::Type *lower(DataType type) const { return type.lower(builder.getContext()); }
  llvm::Value *word(llvm::Value *value) { return builder.CreateZExt(value, builder.getInt32Ty()); }
  /// Extends or truncates an integer, by the signedness of `type`.
  llvm::Value *resize(llvm::Value *value, unsigned bits, DataType type);
  /// The `index`-th field of `bits` bits, and the word that consists of `fields`.
  llvm::Value *field(llvm::Value *value, unsigned bits, unsigned index);
  llvm::Value *pack(llvm::ArrayRef<llvm::Value *> fields);
  /// Limits a signed integer to the range of `type`, which is narrower.
  llvm::Value *clampTo(llvm::Value *value, DataType type);
  /// An array in memory, for the device library to read and write; and its elements afterwards.
  llvm::AllocaInst *spill(llvm::ArrayRef<llvm::Value *> values);
  Values reload(llvm::AllocaInst *array);
  /// Continues in an unreachable block, after a terminator.
  void endBlock() { builder.SetInsertPoint(translator.newBlock()); }

  void fail(const llvm::Twine &message);
  /// Returns the first problem, or "".
  std::string finish();

  Translator &translator;
  llvm::IRBuilder<> &builder;
  const llvm::StringRef opcode;

private:
  llvm::Value *lookUp(llvm::StringRef name);
  llvm::Value *widenAddress(llvm::Value *address, llvm::StringRef space);
  llvm::Value *convert(llvm::Value *value, llvm::Type *to, DataType type);
  void checkWidth(llvm::Type *registerType, DataType type);

  const Instruction &instruction;
  llvm::SmallVector<llvm::StringRef, 6> modifiers;
  llvm::SmallBitVector usedOperands;
  std::vector<std::unique_ptr<std::string>> madeNames;
  bool exactWidths = true;
  std::string problem;
};

} // namespace cucc::ptx
