// A kernel on its way through the SIMD passes.
//
// Its module has one external function, the *entry*, which runs a batch of blocks. For each block
// the entry calls *regions*. A region is scalar code for one thread, as a function of the thread's
// *rank*, its position in the block. A single call to a region stands for running all its threads:
//
//   entry:  for each block { region0(0, ...); region1(0, ...); }
//
// At first the whole kernel is one region. Splitting at barriers replaces it by several. In the end
// each call becomes a loop over *gangs*: runs of consecutive ranks that are the lanes of vectors.
#pragma once

#include "cucc/abi/simd.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

#include <list>

namespace cucc::codegen {

class Target;

inline constexpr llvm::StringLiteral kEntryName = "cucc.entry";
/// Marks a function that stands for one bulky operation, and stays a call if it has many calls.
/// Before widening, it is a *formula*: one block of scalar arithmetic that cannot fail.
inline constexpr llvm::StringLiteral kRoutineAttribute = "cucc.routine";
/// Marks the code of a region that is not to be inlined into the entry.
inline constexpr llvm::StringLiteral kSeparateAttribute = "cucc.separate";
inline constexpr unsigned kMaxGangWidth = 64;
/// Passes that run before widths are chosen ask about shapes in gangs of this width.
inline constexpr unsigned kTypicalWidth = 16;
/// The most neighbouring fields that a thread loads or stores as one vector.
inline constexpr unsigned kMaxFields = 8;

/// What a parameter of a region holds. Only the rank differs between the threads of a block.
enum class Role : uint8_t {
  Rank,
  Context, ///< The abi::Thread, for the scalar functions that the kernel calls.
  BlockX,
  BlockY,
  BlockZ,
  GridX,
  GridY,
  GridZ,
  Argument, ///< One of the kernel's own arguments.
  StateIn,  ///< Points to the block's state as it was when the region began. See BlockState.
  StateOut, ///< Points to the state that the region leaves for the next one.
};

struct Region {
  struct Parameter {
    Role role;
    unsigned offset = 0; ///< Where an Argument lies in the launch's parameter buffer.
  };
  /// Each row of the block has `ranks` ranks, of which only the first `threads` have a thread.
  struct RowPadding {
    unsigned threads, ranks;
  };
  /// Some optimisations copy a region, and have the caller choose between the copies.
  enum class Variant : uint8_t {
    General,
    Edge,      ///< Runs only for the few blocks at the edge of the grid.
    ShortLoop, ///< Runs only when its loop has very few iterations.
  };

  /// The region's function. The handle becomes null if the function is deleted, as LLVM's passes do
  /// when it is never called.
  llvm::WeakVH code;
  llvm::SmallVector<Parameter> parameters;
  unsigned rankCount = 1;
  std::optional<RowPadding> padding = {};
  unsigned width = 0; ///< The number of lanes in a gang, or 0 until that is chosen.
  Variant variant = Variant::General;
  /// Whether successive gangs use the same memory for their local arrays. If so, no barrier may be
  /// added.
  bool reusesLocals = false;
  /// Whether the kernel is so large that less code is worth more than the last bit of speed.
  bool isCompact = false;

  llvm::Function &function() const { return *llvm::cast<llvm::Function>(code); }
  llvm::Module &module() const { return *function().getParent(); }
  /// The call that runs the region.
  llvm::CallInst &call() const { return *llvm::cast<llvm::CallInst>(function().user_back()); }

  /// The parameter that has `role`, or null. If there are several, the one added last.
  llvm::Argument *parameter(Role role) const;
  llvm::Argument *rank() const { return parameter(Role::Rank); }
  /// The role of `value`, if it is one of the region's parameters.
  std::optional<Role> roleOf(const llvm::Value *value) const;
  /// Where `value` lies in the parameter buffer, if it is one of the kernel's arguments.
  std::optional<unsigned> offsetOf(const llvm::Value *value) const;
  /// Whether `pointer` is derived from a parameter that has `role`.
  bool pointsInto(const llvm::Value *pointer, Role role) const;
};

/// The kernel to compile, and the launch properties and CPU to compile it for.
struct SimdOptions {
  std::string name;
  abi::Dim3 blockSize = {1, 1, 1};
  bool hugeGrid = false; ///< gridDim.x * blockDim.x may be 2^31 or more.
  jit::ArgumentGuarantees guarantees = {};
  const Target *target = nullptr;
  bool finishesBlock = false; ///< See jit::KernelJob.
  int64_t allowance = 0;      ///< See jit::KernelJob.
};

class SimdKernel {
public:
  /// The parameters of the entry, in order. See jit::Entry.
  enum class EntryParameter : uint8_t { Context, Arguments, Scratch, BlockCount };
  using Regions = llvm::SmallVector<std::reference_wrapper<Region>>;

  SimdKernel(std::unique_ptr<llvm::Module> module, SimdOptions options)
      : options(std::move(options)), ownedModule(std::move(module)) {}

  /// TextForm.cpp describes how a kernel is written as LLVM's textual IR.
  static SimdKernel fromTextForm(std::unique_ptr<llvm::Module> module, SimdOptions options);
  void print(llvm::raw_ostream &stream);

  llvm::StringRef name() const { return options.name; }
  llvm::Module &module() const { return *ownedModule; }
  const Target &target() const { return *options.target; }
  llvm::Function &entry() const { return *module().getFunction(kEntryName); }
  llvm::Argument *parameter(EntryParameter which) const { return entry().getArg(unsigned(which)); }

  /// The regions that exist now. A pass may add and remove regions while it goes through the list.
  Regions regions();
  /// Returns the kernel's single region. No pass may have added a second region yet.
  Region &onlyRegion();
  Region &add(Region region) { return allRegions.emplace_back(std::move(region)); }
  /// Adds a region for `function`, and copies its other properties from `model`.
  Region &addLike(const Region &model, llvm::Function &function);
  /// Removes `region` from the list of regions. Its function stays in the module.
  void remove(Region &region) { region.code = nullptr; }

  SimdOptions options;
  unsigned dynamicSharedOffset = 0; ///< Where `extern __shared__` arrays begin in shared memory.

  // The results that the passes report to the runtime and to the user.
  uint64_t scratchBytes = 0;
  jit::SpecialisationCandidates candidates = {};
  bool restartsAtWaits = false, mayHaveSoleUse = false, gainsBySoleUse = false;
  uint64_t updatedPointers = 0;
  int64_t compileTime = 0; ///< As predicted, in nanoseconds.
  std::string remark;      ///< The regions and their widths, in words.

private:
  std::unique_ptr<llvm::Module> ownedModule;
  std::list<Region> allRegions;
};

} // namespace cucc::codegen
