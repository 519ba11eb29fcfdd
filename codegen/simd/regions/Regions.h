// What the steps of splitting at barriers share.
#pragma once

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Barriers.h"

namespace cucc::codegen {

/// A barrier or a spin: where a thread stops so that others can run. `before` ends there and
/// leads to `after`, which holds nothing but what a thread does first when it goes on.
struct ResumePoint {
  Primitive kind;
  llvm::BasicBlock *before, *after;
};

/// The block's own state, a structure that each region is given twice: as it was when the region
/// began, and to be changed. Gangs cannot share one, since the first would change it for the rest.
class Control {
public:
  explicit Control(llvm::Module &module);

  /// Stand for the two structures until the regions have them as their last parameters.
  llvm::Value *in, *out;

  unsigned addField(llvm::Type *type);
  unsigned bytes() const { return size; }
  static llvm::Value *address(llvm::IRBuilder<> &builder, llvm::Value *structure, unsigned field) {
    return builder.Insert(llvm::GetElementPtrInst::CreateInBounds(builder.getInt8Ty(), structure,
                                                                  builder.getInt64(field)));
  }

private:
  const llvm::DataLayout &layout;
  unsigned size = 0;
};

/// Saves before each point, and restores after it, all that is live across it. Uniform values are
/// kept once at barriers if `convergent`.
void saveLiveValues(llvm::ArrayRef<ResumePoint> points, const Divergence &divergence,
                    bool convergent, Control &control);

/// Removes the stores of `region` that put back what it loaded from the same place.
void dropUnchangedSaves(llvm::Function &region);

struct Region {
  Primitive after; ///< The kind of point that it resumes from; None for the first.
  llvm::Function *function;
  llvm::SmallVector<unsigned> successors; ///< Indices of regions.
  bool mayExit = false;
  /// Other regions have the same function, which asks the scheduler where to resume.
  bool sharesFunction = false;
};

/// Decides which region runs next, and for which threads.
class Scheduler {
public:
  virtual ~Scheduler() = default;
  /// Records that a thread has stopped where `region` will resume it.
  virtual void suspend(llvm::IRBuilder<> &builder, unsigned region, Primitive kind) = 0;
  /// Records that a thread has exited.
  virtual void exit(llvm::IRBuilder<> &builder, const Region &from) = 0;
  /// Whether a thread takes part in `region`, or null if all do.
  virtual llvm::Value *takesPart(llvm::IRBuilder<> &builder, unsigned region, Primitive kind) = 0;
  /// In a function that regions share: the one that it runs for, and whether a thread takes part.
  virtual std::pair<llvm::Value *, llvm::Value *> sharedRegion(llvm::IRBuilder<> &builder) = 0;
  /// Whether a region may run once for all threads, if nothing in it depends on the thread.
  virtual bool keepsThreadsTogether() const = 0;

  /// Emits the code that runs one block. `release` emits what the block does as a whole when it
  /// passes a barrier that counts votes.
  virtual void drive(llvm::IRBuilder<> &builder, llvm::ArrayRef<Region> regions,
                     llvm::function_ref<void(const Region &)> run,
                     llvm::function_ref<void()> release) = 0;
};

/// For threads that always stop at the same point, unless they have exited.
std::unique_ptr<Scheduler> scheduleTogether(llvm::Function &thread, Control &control,
                                            bool someExitEarly);
/// For any threads: each has a resume point of its own.
std::unique_ptr<Scheduler> scheduleApart(llvm::Function &thread, Control &control,
                                         unsigned regions);

} // namespace cucc::codegen
