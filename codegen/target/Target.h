// All that the code generator knows of CPUs.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace cucc::codegen {

/// Sets the triple and the data layout.
void setHostTriple(llvm::Module &module);
/// Compiles `function` for the oldest CPU that cucc supports, whatever the host code is built for.
void setBaselineCpu(llvm::Function &function);

/// The CPU that SIMD code is made for. The defaults suit any CPU that has 128-bit vectors.
class Target {
public:
  /// `cpu` is LLVM's name for one, or empty for the one that this runs on.
  static llvm::Expected<std::unique_ptr<Target>> create(llvm::StringRef cpu);
  virtual ~Target() = default;

  llvm::TargetMachine &machine() const { return *targetMachine; }
  /// Sets the attributes that have `function` compiled for this CPU.
  virtual void configure(llvm::Function &function) const;

  virtual unsigned vectorBits() const { return 128; }
  virtual unsigned vectorRegisters() const { return 16; }
  /// Whether masks have registers of their own, which makes masking almost free.
  virtual bool hasMaskRegisters() const { return false; }
  virtual bool hasMaskedAccess(unsigned /*elementBits*/) const { return false; }
  virtual bool hasGather(unsigned /*elementBits*/) const { return false; }
  virtual bool hasScatter(unsigned /*elementBits*/) const { return false; }
  /// How SLEEF's names end for vectors of vectorBits(), or empty if it has none.
  virtual llvm::StringRef sleefSuffix() const { return ""; }
  /// values[indices[lane]] for each lane of 32-bit elements, or null if the CPU has no quick way.
  virtual llvm::Value *permute(llvm::IRBuilder<> & /*builder*/, llvm::Value * /*values*/,
                               llvm::Value * /*indices*/) const {
    return nullptr;
  }

  /// llvm.minimumnum or llvm.maximumnum of float vectors, or null if LLVM's own code is as good.
  virtual llvm::Value *extreme(llvm::IRBuilder<> & /*builder*/, bool /*greater*/,
                               llvm::Value * /*a*/, llvm::Value * /*b*/) const {
    return nullptr;
  }

protected:
  explicit Target(std::unique_ptr<llvm::TargetMachine> machine)
      : targetMachine(std::move(machine)) {}

private:
  std::unique_ptr<llvm::TargetMachine> targetMachine;
};

} // namespace cucc::codegen
