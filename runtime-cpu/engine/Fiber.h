// Fibers and their stacks. They use Boost.Context's lowest layer, because the higher layers would
// own the stacks, and we reuse a stack from one CUDA thread to the next.
#pragma once

#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Sanitizers.h"
#include "runtime-cpu/support/Trace.h"

#include <boost/context/detail/fcontext.hpp>

#include <vector>

namespace cucc::runtime {

struct Stack {
  char *bottom = nullptr;
  size_t bytes = 0;
};

/// The saved state of a suspended flow of control. A fiber never moves to another OS thread.
class Fiber {
public:
  /// Makes this a fiber that starts in `kBody`, which must not return. `newStack` may be the stack
  /// in use, if the caller is about to leave it.
  template <void (*kBody)()> void prepare(Stack newStack) {
    stack = newStack;
    context = boost::context::detail::make_fcontext(stack.bottom + stack.bytes, stack.bytes,
                                                    [](Transfer from) {
                                                      arrive(from, nullptr);
                                                      kBody();
                                                    });
  }

  /// Saves the running flow in this fiber, and runs `next`.
  [[gnu::always_inline]] void switchTo(Fiber &next) {
    if (__sanitizer_start_switch_fiber) [[unlikely]]
      return switchUnderSanitizer(next);
    const Transfer from = boost::context::detail::jump_fcontext(next.context, this);
    if (from.data)
      static_cast<Fiber *>(from.data)->context = from.fctx;
  }

  /// Ends the running flow, and runs this fiber.
  [[noreturn]] void takeOver() {
    if (__sanitizer_start_switch_fiber) [[unlikely]]
      __sanitizer_start_switch_fiber(nullptr, stack.bottom, stack.bytes);
    boost::context::detail::jump_fcontext(context, nullptr);
    __builtin_unreachable();
  }

  /// Returns the stack trace of a suspended fiber. Afterwards it cannot be resumed.
  Trace trace();

  Stack stack;

private:
  friend struct DebugLayout;

  using Transfer = boost::context::detail::transfer_t;

  static void arrive(Transfer from, void *fakeStack);
  void switchUnderSanitizer(Fiber &next);

  boost::context::detail::fcontext_t context = nullptr;
};

/// The stacks for one OS thread's fibers. They are kept, because a stack's first use causes page
/// faults.
class StackPool {
public:
  /// Makes all stacks at least this large. None may be in use.
  void requireBytes(size_t bytes);

  /// Returns an empty stack if there is no memory for one.
  Stack take() {
    if (available.empty() && !grow()) [[unlikely]]
      return {};
    const Stack stack = available.back();
    available.pop_back();
    return stack;
  }
  void give(Stack stack) { available.push_back(stack); }
  /// Takes back the stacks of fibers that will never run again.
  void reclaimAll();
  size_t size() const { return stacks.size(); }

  ~StackPool() { clear(); }

private:
  bool grow();
  void guard(char *page);
  void clear();

  size_t stackBytes = 0, protectedPages = 0;
  std::vector<Mapping> slabs;
  std::vector<Stack> stacks, available;
  std::vector<unsigned> valgrindIds;
};

} // namespace cucc::runtime
