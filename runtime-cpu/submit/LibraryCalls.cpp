#include "runtime-cpu/submit/LibraryCalls.h"

#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/profile/Profile.h"
#include "runtime-cpu/sanitizer/Hooks.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/submit/LibraryHandles.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Signals.h"

#include <cmath>
#include <csetjmp>

namespace cucc::runtime {
namespace {

/// One thread's part in a library call.
class Task {
public:
  Task(Context &context, const char *name, bool isInLoop)
      : context(context), name(name), isInLoop(isInLoop) {
    if ((callerMode & ~cpu::kFloatStatusBits) != cpu::kDefaultFloatMode)
      cpu::setFloatMode(cpu::kDefaultFloatMode);
  }
  Task(const Task &) = delete;
  ~Task() {
    running = outer;
    if ((callerMode ^ cpu::floatMode()) & ~cpu::kFloatStatusBits)
      cpu::setFloatMode(callerMode);
  }

  template <class Body> void run(const Body &body) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): the only way out of a signal handler.
    if (context.error() || sigsetjmp(escape, false))
      return;
    running = this;
    try {
      body();
    } catch (const std::bad_alloc &) {
      noteFailure(cudaErrorLaunchOutOfResources, "out of memory");
    }
  }

  [[noreturn]] void leave() { siglongjmp(escape, 1); }

  void noteFailure(cudaError_t error, const char *what) {
    if (context.fail(error))
      report("%s: %s", name, what);
  }

  void requireReachable(const library::Region &region) {
    if (sanitizer::isActive && region.width && region.height)
      sanitizer::checkOperand(name, region.start,
                              (region.height - 1) * region.pitch + region.width);
    if (!region.width || !region.height || isWithin(region.start, known.data(), known.size()))
      return;
    // Memory that is freed later in the stream is no allocation by now, but still the device's.
    if (const std::optional<Allocation> found = findAllocation(region.start)) {
      known = {found->base, found->bytes};
    } else if (!isDeviceAddress(context, region.start)) {
      char text[64];
      snprintf(text, sizeof text, "0x%zx is not the address of device memory",
               reinterpret_cast<size_t>(region.start));
      failRunningLibraryCall(cudaErrorIllegalAddress, text);
    }
  }

  [[gnu::tls_model("initial-exec")]] static inline thread_local Task *running = nullptr;

  Context &context;
  const char *const name;
  const bool isInLoop;

private:
  Task *const outer = running;
  const SignalScope signals;
  const DeviceAccess access;
  const cpu::FloatMode callerMode = cpu::floatMode();
  std::span<const char> known; ///< The allocation last declared. A batch usually lies in a few.
  sigjmp_buf escape;
};

void runCall(Context &context, const char *name, const std::function<void()> &work) {
  const Profiled profiled([name] { return Activity{Activity::Library, name}; });
  Task(context, name, false).run(work);
}

Position push(Stream &stream, const char *name, std::function<void()> work) {
  return stream.ordered().push(
      [&context = stream.context, name, work = std::move(work)] { runCall(context, name, work); });
}

/// Null where there is nothing to wait for: `exit` does not, and a forked child has no workers.
Context *contextToDrain() {
  return processState == ProcessState::Ready && !isExiting() ? Caller::self().current : nullptr;
}

/// Unlike the runtime API's own errors, a library's do not become the thread's last error.
template <class Body> cudaError_t errorOf(Body body) noexcept {
  try {
    body();
    return cudaSuccess;
  } catch (...) {
    return currentErrorCode();
  }
}

} // namespace

void failRunningLibraryCall(cudaError_t error, const char *what) {
  if (Task *task = Task::running) {
    task->noteFailure(error, what);
    task->leave();
  }
}

} // namespace cucc::runtime

namespace cucc::library {

using namespace runtime;

cudaError_t prepare() noexcept {
  return errorOf([] { Caller::self().usableContext(); });
}

cudaError_t submit(cudaStream_t handle, const char *name, std::function<void()> work) noexcept {
  return errorOf([&] {
    Stream &stream = Stream::resolve(handle);
    if (Capture::intercepts(stream))
      return Capture::add(stream, LibraryWork{[name, work = std::move(work)](Context &context) {
                            runCall(context, name, work);
                          }});
    push(stream, name, std::move(work));
    stream.finishLaunch();
  });
}

cudaError_t submitAndWait(cudaStream_t handle, const char *name,
                          std::function<void()> work) noexcept {
  return errorOf([&] {
    Stream &stream = Stream::resolve(handle);
    Capture::forbidUseOf(stream);
    Stream::requireMayWait();
    stream.finish(push(stream, name, std::move(work)));
  });
}

cudaError_t actAsAllocation() noexcept { return errorOf(Capture::forbidUnsafeCall); }

void actAsFree() noexcept {
  errorOf([] {
    Capture::forbidUnsafeCall();
    if (Context *context = contextToDrain())
      context->drain();
  });
}

void actAsDeviceSynchronize() noexcept {
  errorOf([] {
    if (Context *context = contextToDrain()) {
      Capture::forbidUseOf(*context);
      context->drain();
    }
  });
}

void reads(const Region &region) {
  if (Task *task = Task::running)
    task->requireReachable(region);
}

void writes(const Region &region) {
  reads(region);
  for (size_t row = 0; sanitizer::isActive && row < region.height; ++row)
    sanitizer::noteWritten(static_cast<const char *>(region.start) + row * region.pitch,
                           region.width);
}

bool wantsWholeBatches() { return sanitizer::isActive; }

bool hasDeviceAbi(const void *function) {
  bool isListed = false;
  forEachModule([&](const Module &module) {
    for (const abi::Symbol &symbol : std::span(module.code.symbols, module.code.symbolCount))
      isListed |= symbol.address == function;
  });
  return isListed;
}

unsigned threadCount() { return settings().threads; }

unsigned threadsFor(double nanoseconds) {
  constexpr double kWorthAThread = 4 * kMicrosecond;
  if (!Task::running || Task::running->isInLoop)
    return 1;
  return std::clamp<double>(nanoseconds / kWorthAThread, 1, settings().threads);
}

void runLoop(int64_t count, double nanosecondsEach, LoopBody body, const void *closure) {
  if (count <= 0)
    return;
  const unsigned threads = std::min<int64_t>(threadsFor(count * nanosecondsEach), count);
  if (threads == 1)
    return body(closure, 0, count);
  Task &owner = *Task::running;
  const uint64_t least = std::ceil(kMicrosecond / nanosecondsEach);
  TeamThread::self().share({{0, static_cast<uint64_t>(count)}, threads}, [&](Chunks &chunks) {
    Task(owner.context, owner.name, true).run([&] {
      while (const Range range = chunks.next(least, count))
        body(closure, range.begin, range.end);
    });
  });
  if (owner.context.error())
    owner.leave();
}

} // namespace cucc::library
