#pragma once

#include "codegen/ir/Primitives.h"
#include "codegen/simd/regions/BlockState.h"

namespace cucc::codegen {

/// What a thread runs from its start or from one resume point, up to the next. A kernel's
/// continuations are known by their indices, and the start is number 0.
struct Continuation {
  Primitive after; ///< The kind of point that it resumes from, or None for the start.
  Region *region;
  llvm::SmallVector<unsigned> successors = {};
  bool mayExit = false;
  /// Other continuations have the same region, which asks the scheduler where to resume.
  bool sharesRegion = false;
};

/// Emits the code that decides which continuation runs next, and for which threads. The code goes
/// wherever its builder is. It uses the rank of the region being split, which the caller replaces.
class Scheduler {
public:
  virtual ~Scheduler() = default;
  /// Records that a thread has stopped at a point of `kind`, and will resume in `next`.
  virtual void suspend(unsigned next, Primitive kind) = 0;
  /// Records that a thread has exited.
  virtual void exit(const Continuation &from) = 0;
  /// Whether a thread takes part in the continuation `index`, or null if all threads do.
  virtual llvm::Value *takesPart(unsigned index, Primitive kind) = 0;
  /// In a shared region: the continuation that it is running for, and whether a thread takes part.
  virtual std::pair<llvm::Value *, llvm::Value *> current() = 0;

  /// Emits the code that runs one block. `run` emits the call to a region. `countVotes` emits what
  /// the block does as a whole when it passes a barrier that counts votes.
  virtual void drive(llvm::ArrayRef<Continuation> continuations,
                     llvm::function_ref<void(const Continuation &)> run,
                     llvm::function_ref<void()> countVotes) = 0;
};

/// For threads that always stop at the same point, unless they have exited.
std::unique_ptr<Scheduler> scheduleTogether(llvm::IRBuilder<> &builder, const Region &thread,
                                            BlockState &state, bool someExitEarly);
/// For any threads: each has a resume point of its own.
std::unique_ptr<Scheduler> scheduleApart(llvm::IRBuilder<> &builder, const Region &thread,
                                         BlockState &state, unsigned continuations);

} // namespace cucc::codegen
