#pragma once

#include "codegen/ir/Primitives.h"
#include "codegen/simd/regions/BlockState.h"

namespace cucc::codegen {

/// The code that a thread runs from its start, or from a resume point, up to the next resume point.
/// A kernel's continuations are identified by their indices, and the start has index 0.
struct Continuation {
  Primitive after; ///< The kind of point that it resumes from, or None for the start.
  Region *region;
  llvm::SmallVector<unsigned> successors = {};
  bool mayExit = false;
  /// Whether other continuations have the same region, which then asks the scheduler where to
  /// resume.
  bool sharesRegion = false;
};

/// Emits the code that decides which continuation runs next, and for which threads. The code goes
/// at the insertion point of the scheduler's builder. It uses the rank parameter of the region
/// being split, which the caller must replace.
class Scheduler {
public:
  virtual ~Scheduler() = default;
  /// Records that a thread has stopped at a point of `kind`, and will resume in `next`.
  virtual void suspend(unsigned next, Primitive kind) = 0;
  /// Records that a thread has exited.
  virtual void exit(const Continuation &from) = 0;
  /// Emits a test of whether the thread runs the continuation `index`. Returns null if all threads
  /// do.
  virtual llvm::Value *takesPart(unsigned index, Primitive kind) = 0;
  /// For a shared region, emits the index of the current continuation, and a test of whether the
  /// thread takes part in it.
  virtual std::pair<llvm::Value *, llvm::Value *> current() = 0;

  /// Emits the code that runs one block. `run` emits the call to a region. `countVotes` emits the
  /// code that runs once for the block when it passes a barrier that counts votes.
  virtual void drive(llvm::ArrayRef<Continuation> continuations,
                     llvm::function_ref<void(const Continuation &)> run,
                     llvm::function_ref<void()> countVotes) = 0;
};

/// Creates the scheduler for threads that always stop at the same point, unless they have exited.
std::unique_ptr<Scheduler> scheduleTogether(llvm::IRBuilder<> &builder, const Region &thread,
                                            BlockState &state, bool someExitEarly);
/// Creates the general scheduler, in which each thread has a resume point of its own.
std::unique_ptr<Scheduler> scheduleApart(llvm::IRBuilder<> &builder, const Region &thread,
                                         BlockState &state, unsigned continuations);

} // namespace cucc::codegen
