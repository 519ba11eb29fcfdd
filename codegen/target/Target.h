// All that the code generator knows about CPUs. The defaults suit any CPU with 128-bit vectors, so
// the file for an architecture, such as X86.cpp, states only where its CPUs can do better.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace cucc::codegen {

/// What operations cost, in rough cycles of throughput. The defaults were chosen on x86-64 servers.
struct Costs {
  double simple = 0.35; ///< An addition, a comparison or a well-predicted branch.
  double division = 4;  ///< A division or a square root.
  double libraryCall = 15;
  double unpredictableBranch = 3;
  double access = 0.6; ///< A load or a store that hits the cache.
  double cacheMiss = 12;
  double atomic = 8;
  /// An operation on a whole vector register costs this many times its scalar form.
  double vectorFactor = 2;
  /// A scalar access that moves one lane of a vector, when its address need not be extracted from a
  /// vector.
  double stridedLane = 0.9;
  /// One lane's share of a gather or a scatter, by an instruction or by scalar accesses.
  double gatheredLane = 1.5, scatteredLane = 2.5;
  /// A gather of fewer lanes than this takes as long as a gather of this many lanes.
  unsigned leastGatheredLanes = 8;
  /// The overhead that a loop over lanes adds to its body, for each lane.
  double laneLoop = 2.5;
};

struct CpuTraits {
  static constexpr unsigned kNone = ~0U;

  unsigned vectorBits = 128;
  unsigned vectorRegisters = 16;
  /// Whether masks have registers of their own, which makes masking almost free.
  bool hasMaskRegisters = false;
  /// Whether Target::mathStep has instructions for whole registers.
  bool hasMathSteps = false;
  /// The smallest elements, in bytes, for which the CPU has these kinds of vector access.
  unsigned leastMaskedBytes = kNone, leastGatherBytes = kNone, leastScatterBytes = kNone;
  /// The most registers from which a permutation is still quicker than a gather.
  unsigned permutedRegisters = 0;
  int64_t cacheLineBytes = 64;
  /// The hardware's prefetcher follows a loop whose address moves by at most this many bytes.
  int64_t prefetchedStride = 2048;
  /// The number of streams that the hardware's prefetcher follows at once.
  unsigned prefetchedStreams = 16;
  /// The suffix of SLEEF's functions on whole registers, or empty if it has none for this CPU.
  llvm::StringRef sleefSuffix = "";
  /// The suffix of the runtime's function for matrix operations on this CPU.
  llvm::StringRef matrixSuffix = "portable";
  Costs costs = {};

  /// The number of elements of `bits` bits that a vector register holds.
  unsigned lanesOf(unsigned bits) const { return vectorBits / bits; }
};

/// The CPU that SIMD code is made for.
class Target : public CpuTraits {
public:
  /// `cpu` is LLVM's name for a CPU, or empty for the one that this process runs on.
  static llvm::Expected<std::unique_ptr<Target>> create(llvm::StringRef cpu);

  Target(const CpuTraits &traits, std::unique_ptr<llvm::TargetMachine> machine)
      : CpuTraits(traits), targetMachine(std::move(machine)) {}
  virtual ~Target() = default;

  llvm::TargetMachine &machine() const { return *targetMachine; }
  /// Sets the attributes with which `function` is compiled for this CPU.
  void configure(llvm::Function &function) const;

  /// Emits `values[indices[lane]]` for each lane of a vector of 32-bit elements.
  virtual llvm::Value *permute(llvm::IRBuilder<> &builder, llvm::Value *values,
                               llvm::Value *indices) const;
  /// Emits `operation`, which is llvm.minimumnum or llvm.maximumnum, on two vectors.
  virtual llvm::Value *minOrMax(llvm::IRBuilder<> &builder, llvm::Intrinsic::ID operation,
                                llvm::Value *a, llvm::Value *b) const;
  /// Adds the products of the four signed bytes of `a` and of `b` to `sum`, in each 32-bit lane.
  /// Returns null if the CPU has no quicker way than the plain arithmetic.
  virtual llvm::Value *dotProduct(llvm::IRBuilder<> &, llvm::Value * /*a*/, llvm::Value * /*b*/,
                                  llvm::Value * /*sum*/) const {
    return nullptr;
  }
  /// Emits the step of cucc/math/steps.h that has this `kind`, on vectors. Returns null if the CPU
  /// has no quicker way than the plain arithmetic.
  virtual llvm::Value *mathStep(llvm::IRBuilder<> &, llvm::StringRef /*kind*/,
                                llvm::ArrayRef<llvm::Value *> /*arguments*/) const {
    return nullptr;
  }
  /// Rewrites whatever LLVM's back end for this CPU is known to miscompile.
  virtual void avoidBackEndBugs(llvm::Function &) const {}

private:
  std::unique_ptr<llvm::TargetMachine> targetMachine;
};

/// Sets the triple and the data layout.
void setHostTriple(llvm::Module &module);
/// Compiles `function` for the oldest CPU that cucc supports, whatever the host code is built for.
void setBaselineCpu(llvm::Function &function);

} // namespace cucc::codegen
