#pragma once

#include "codegen/ptx/Parser.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ValueHandle.h>

namespace cucc::ptx {

/// Translates PTX statements into one LLVM function, and holds the state that lasts from one
/// statement to the next: scopes, registers, labels and the carry flag. Each register is an alloca,
/// which the optimiser later promotes.
class Translator {
public:
  /// A use of a label. `standIn` is an empty block that takes the label's place until
  /// connectJumps(). The handles become null if a faulty asm statement's blocks are deleted.
  struct Jump {
    llvm::StringRef statement, label;
    llvm::WeakVH standIn, target;

    llvm::Error error() const;
  };

  explicit Translator(llvm::Function &function);

  /// Appends the translation to the builder's block, which must have no terminator. On return, the
  /// builder is again in a block without a terminator. The statements must outlive this object.
  llvm::Error translate(llvm::ArrayRef<Statement> statements);
  /// Call this after the function's last statement. Returns the jumps to labels that do not exist,
  /// whose stand-ins remain.
  std::vector<Jump> connectJumps();

  /// Declares a register in the outermost scope, replacing any earlier register of that name.
  void declareOutermost(llvm::StringRef name, llvm::AllocaInst *slot) {
    scopes.front().registers[name] = slot;
  }

  /// Allocates storage for `variable`, and declares it in the innermost scope.
  llvm::Expected<llvm::Value *> declare(const Variable &variable);
  /// Declares a variable in the innermost scope, using existing `storage`.
  void declareAt(const Variable &variable, llvm::Value *storage);

  /// These return null if there is no such name. A vector register is an array.
  llvm::AllocaInst *findRegister(llvm::StringRef name);
  llvm::Value *findVariable(llvm::StringRef name) const;
  llvm::FunctionType *findPrototype(llvm::StringRef name) const;
  /// Returns the size of a scalar of the variable `name`, or 0 if it is not known.
  uint64_t strideOf(llvm::StringRef name) const;
  /// Returns the blocks of a .branchtargets list, or none.
  llvm::SmallVector<llvm::BasicBlock *> findTargets(llvm::StringRef name) const;
  /// Returns the block to branch to for `label`, which may be defined later.
  llvm::BasicBlock *jumpTo(llvm::StringRef label);

  /// Makes an alloca in the entry block of the function that the builder is in.
  llvm::AllocaInst *allocate(llvm::Type *type);
  llvm::AllocaInst *carryFlag();
  llvm::BasicBlock *newBlock(const llvm::Twine &name = "");

  llvm::IRBuilder<> builder;
  llvm::BasicBlock *returnBlock = nullptr; ///< The target of `ret`.

private:
  struct Place {
    llvm::WeakVH block;
    unsigned batch = 0; ///< The call of translate() that defined the label.
  };
  struct Storage {
    llvm::Value *address;
    uint64_t stride;
  };
  struct Scope {
    llvm::StringMap<llvm::AllocaInst *> registers;
    /// A register in a range is allocated on first use.
    llvm::StringMap<const RegisterRange *> ranges;
    llvm::StringMap<Storage> variables;
    llvm::StringMap<llvm::FunctionType *> prototypes;
    llvm::StringMap<Place> labels;
    /// These two hold indices into `jumps`.
    llvm::StringMap<std::vector<size_t>> targets;
    std::vector<size_t> pendingJumps;
  };

  template <class T> const T *find(llvm::StringMap<T> Scope::*names, llvm::StringRef name) const;
  void matchJumps(Scope &scope);
  void closeScope();
  llvm::Error fail(const llvm::Twine &problem) const;

  llvm::Error add(const Instruction &instruction);
  llvm::Error add(const Variable &variable) { return declare(variable).takeError(); }
  llvm::Error add(const RegisterRange &range);
  llvm::Error add(const Signature &signature);
  llvm::Error add(const Alias &alias);
  llvm::Error add(const Prototype &prototype);
  llvm::Error add(const CallTargets &targets);
  llvm::Error add(const BranchTargets &targets);
  llvm::Error add(const Label &label);
  llvm::Error add(OpenBrace);
  llvm::Error add(CloseBrace);

  llvm::Function &function;
  std::vector<Scope> scopes{1};
  llvm::AllocaInst *carry = nullptr;
  std::vector<Jump> jumps;
  llvm::StringRef statement; ///< The text of the statement that is being translated.
  unsigned batch = 0;        ///< Counts the calls of translate().
};

} // namespace cucc::ptx
