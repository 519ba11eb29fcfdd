// Runs each thread of a block as a fiber, which can suspend anywhere in its calls.
//
// Where possible, a thread starts on the stack of a thread that has ended. So a thread needs its
// own stack and a context switch only if it has to wait.
#pragma once

#include "runtime-cpu/engine/Fiber.h"
#include "runtime-cpu/engine/Warps.h"

namespace cucc::runtime {

class StackfulLanes final : public Warps {
public:
  StackfulLanes(Block &block, StackPool &stacks) : Warps(block), stacks(stacks) {}

  /// Makes `first` the fiber that starts the block, and returns its thread.
  abi::Thread *prepare(Fiber &first);

  // The running thread calls the remaining functions.

  /// Returns the primitive's result, once the thread may continue. The arguments are as in
  /// abi::Suspensions.
  uint32_t call(abi::Suspension kind, uint32_t mask = 0, uint64_t value = 0);
  void setMatrixSteps(const matrix::Step *steps) { warp->matrixSteps = steps; }
  [[noreturn]] void exit();
  Stack currentStack() const { return fibers[__cucc_thread->rank].stack; }

private:
  friend struct DebugLayout;

  Trace traceOf(uint32_t rank) override;

  static void runThreads();
  static void runThreadsAfterExit();
  void endThread();
  /// Chooses the next lane of the running warp. Returns -1 when every thread has exited.
  int pick();
  /// Returns the fiber of `lane`, which is about to start.
  Fiber &start(int lane);
  void startOnNewStack(int lane);

  StackPool &stacks;
  std::vector<Fiber> fibers; ///< By rank.
};

} // namespace cucc::runtime
