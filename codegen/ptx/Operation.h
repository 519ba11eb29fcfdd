#pragma once

#include "codegen/ir/Primitives.h"
#include "codegen/ptx/Translator.h"

#include <llvm/ADT/SmallBitVector.h>
#include <llvm/ADT/StringSet.h>

namespace cucc::ptx {

using codegen::Primitive;
using Values = llvm::SmallVector<llvm::Value *, 4>;

/// An instruction that is being translated. Its handler takes the modifiers and operands that it
/// knows, and any that are left over are an error. After an error the accessors return placeholders
/// of the right type, so handlers need not check each result. A list of `choices` is a string of
/// words that are separated by spaces.
class Operation {
public:
  Operation(Translator &translator, const Instruction &instruction);

  /// Takes the first modifier that is one of `choices`, or returns "".
  llvm::StringRef modifier(llvm::StringRef choices);
  llvm::StringRef requiredModifier(llvm::StringRef choices);
  bool has(llvm::StringRef choices) { return !modifier(choices).empty(); }
  /// Whether the instruction has that modifier. This does not take it.
  bool peek(llvm::StringRef choice) const { return llvm::is_contained(modifiers, choice); }
  /// Takes modifiers that mean nothing on a CPU. A choice that ends in "::" is a prefix.
  void ignore(llvm::StringRef choices);
  /// Takes the next type modifier.
  DataType type(llvm::StringRef choices);
  bool nextTypeIsFloatingPoint() const;

  unsigned operandCount() const { return instruction.operands.size(); }
  const Operand &operand(unsigned index);
  /// The `count` parts of a vector operand. A scalar is a vector of one.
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

  /// The pointer that an address operand gives in the state space `space`, which is "" for a
  /// generic address.
  llvm::Value *address(unsigned index, llvm::StringRef space);
  /// These convert between a pointer and an address in the shared state space.
  llvm::Value *sharedPointer(llvm::Value *address);
  llvm::Value *sharedAddress(llvm::Value *pointer);

  /// Calls the function `name`. A null `result` is void.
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
  /// Zero-extends an integer to 32 bits.
  llvm::Value *word(llvm::Value *value) { return builder.CreateZExt(value, builder.getInt32Ty()); }
  /// Extends or truncates an integer, by the signedness of `type`.
  llvm::Value *resize(llvm::Value *value, unsigned bits, DataType type);
  /// `field` extracts the `index`-th field of `bits` bits, and `pack` joins fields, the lowest
  /// first.
  llvm::Value *field(llvm::Value *value, unsigned bits, unsigned index);
  llvm::Value *pack(llvm::ArrayRef<llvm::Value *> fields);
  /// Limits a signed integer to the range of `type`, which is narrower.
  llvm::Value *clampTo(llvm::Value *value, DataType type);
  /// `spill` stores values in an array for the device library, and `reload` reads that array back.
  llvm::AllocaInst *spill(llvm::ArrayRef<llvm::Value *> values);
  Values reload(llvm::AllocaInst *array);
  /// Continues in an unreachable block, after a terminator.
  void endBlock() { builder.SetInsertPoint(translator.newBlock()); }

  void fail(const llvm::Twine &message);
  /// Checks that every modifier and operand was taken. Returns the first error message, or "".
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
  llvm::StringSet<> componentNames; ///< Owns names such as "v.x".
  bool exactWidths = true;
  std::string problem;
};

} // namespace cucc::ptx
