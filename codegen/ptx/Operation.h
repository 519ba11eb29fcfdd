#pragma once

#include "codegen/ir/Primitives.h"
#include "codegen/ptx/Translator.h"

#include <llvm/ADT/SmallBitVector.h>

namespace cucc::ptx {

using codegen::Primitive;
using Values = llvm::SmallVector<llvm::Value *, 4>;

/// A PTX instruction that is being translated. Its handler "takes" (consumes) the modifiers and
/// operands that it understands, and finish() reports any that are left over. After an error the
/// accessors return placeholders of the right type, so handlers need not check each result. A list
/// of `choices` is a string of words that are separated by spaces.
class Operation {
public:
  Operation(Translator &translator, const Instruction &instruction);

  /// Takes the first modifier that is one of `choices`, or returns "".
  llvm::StringRef modifier(llvm::StringRef choices);
  llvm::StringRef requiredModifier(llvm::StringRef choices);
  bool has(llvm::StringRef choices) { return !modifier(choices).empty(); }
  /// Whether the instruction has the modifier `choice`. Unlike has(), this does not take the
  /// modifier.
  bool peek(llvm::StringRef choice) const { return llvm::is_contained(modifiers, choice); }
  /// Takes modifiers that mean nothing on a CPU. A choice that ends in "::" is a prefix.
  void ignore(llvm::StringRef choices);
  /// Takes the next type modifier.
  DataType type(llvm::StringRef choices);
  bool nextTypeIsFloatingPoint() const;

  unsigned operandCount() const { return instruction.operands.size(); }
  const Operand &operand(unsigned index);
  /// Returns the parts of a vector operand. A scalar counts as a vector with one part.
  std::vector<Operand> parts(const Operand &whole);
  /// The same, but there must be `count` parts.
  std::vector<Operand> parts(const Operand &whole, unsigned count);

  llvm::Value *read(const Operand &operand, DataType type);
  void write(const Operand &operand, llvm::Value *value, DataType type);
  llvm::Value *source(unsigned index, DataType type) { return read(operand(index), type); }
  Values sources(unsigned index, unsigned count, DataType type);
  /// Writes `value` to the first operand. If that operand has the form `d|p`, also writes
  /// `predicate` to p.
  void define(llvm::Value *value, DataType type, llvm::Value *predicate = nullptr);
  /// Writes `values` to the parts of a vector operand.
  void writeVector(const Operand &whole, llvm::ArrayRef<llvm::Value *> values, DataType type);
  /// Lets registers be wider than the type, as they may be for ld, st and cvt.
  void allowWiderRegisters() { exactWidths = false; }

  /// Returns the pointer for the address operand at `index`. `space` is its state space, or "" for
  /// a generic address.
  llvm::Value *address(unsigned index, llvm::StringRef space);
  /// Returns the pointer for a 32-bit address in `space`, which is "local", "param", or "const" for
  /// constants and code.
  llvm::Value *widenAddress(llvm::Value *address, llvm::StringRef space);
  /// These convert between a pointer and an address in the shared state space.
  llvm::Value *sharedPointer(llvm::Value *address);
  llvm::Value *sharedAddress(llvm::Value *pointer);

  /// Calls the function `name`. If `result` is null, the function returns void.
  llvm::CallInst *call(const llvm::Twine &name, llvm::Type *result,
                       llvm::ArrayRef<llvm::Value *> arguments = {});
  /// Calls the function that the device library defines as `PTX(Result, name)`. Integers narrower
  /// than a word, predicates included, are passed and returned as words.
  llvm::Value *callLibrary(const llvm::Twine &name, std::optional<DataType> result,
                           llvm::ArrayRef<llvm::Value *> arguments);
  /// Calls a device library function that returns nothing.
  void callLibrary(const llvm::Twine &name, llvm::ArrayRef<llvm::Value *> arguments) {
    callLibrary(name, std::nullopt, arguments);
  }
  /// Calls a device library function, and writes its result to the first operand.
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
  /// Extends or truncates an integer to `bits` bits. It is sign-extended if `type` is signed.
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
  /// Moves the builder to a new, unreachable block. Call this after emitting a terminator.
  void endBlock() { builder.SetInsertPoint(translator.newBlock()); }

  void fail(const llvm::Twine &message);
  bool hasFailed() const { return !problem.empty(); }
  /// Checks that every modifier and operand was taken. Returns the first error message, or "".
  std::string finish();

  Translator &translator;
  llvm::IRBuilder<> &builder;
  const llvm::StringRef opcode;

private:
  /// The address and the type of a register, or of one element of a vector register.
  std::pair<llvm::Value *, llvm::Type *> locate(llvm::AllocaInst &slot, const Operand &operand);
  llvm::Value *lookUp(const Operand &operand);
  llvm::Value *elementOffset(const Operand &element);
  llvm::Value *convert(llvm::Value *value, llvm::Type *to, DataType type);
  void checkWidth(llvm::Type *registerType, DataType type);

  const Instruction &instruction;
  llvm::SmallVector<llvm::StringRef, 6> modifiers;
  llvm::SmallBitVector usedOperands;
  bool exactWidths = true;
  std::string problem;
};

} // namespace cucc::ptx
