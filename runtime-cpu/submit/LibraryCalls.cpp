#include "runtime-cpu/submit/LibraryCalls.h"

#include "cucc/source/shared.h"
#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/engine/LibraryCall.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/jit/Locate.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/submit/LibraryHandles.h"
#include "runtime-cpu/support/ErrorLog.h"
#include "runtime-cpu/support/Settings.h"

#include <cmath>

namespace cucc::runtime {
namespace {

void runCall(Context &context, const char *name, const std::function<void()> &work) {
  const Profiled profiled([name] { return Activity{Activity::Library, name}; });
  LibraryCall(context, name, false).run(work);
}

/// A kernel that is part of a library, and so has no code but its entry.
class FunctionKernel final : public LaunchedKernel {
public:
  FunctionKernel(const abi::Kernel &record, KernelTimings &timings)
      : LaunchedKernel(record, nullptr, timings) {}

  const SimdCode *bestCode() const override { return nullptr; }
  bool mayImproveOn(const SimdCode *) const override { return false; }
  const SimdCode *account(const SimdCode *, Nanoseconds, double) override { return nullptr; }
  Handover takeOver(const BlockProgress &, Nanoseconds, double) override { return {}; }
  uint64_t advertisedResidency() const override { return 1; }
  uint64_t realResidency() const override { return 1; }
  SourceLocations locationsOf(const Trace &trace) const override { return locate(trace); }
};

Position push(Stream &stream, const char *name, std::function<void()> work) {
  return stream.ordered().push(
      [&context = stream.context, name, work = std::move(work)] { runCall(context, name, work); });
}

/// Returns the current context, or null if the caller must not wait: `exit` does not wait for work,
/// and a forked child has no workers.
Context *contextToDrain() {
  return processState == ProcessState::Ready && !isExiting() ? Caller::self().current : nullptr;
}

/// Runs `body` and returns the code of its refusal, if any. Unlike the runtime API's own errors, a
/// library's errors do not become the thread's last error. If `name` is not null, the reason is
/// logged under that name.
template <class Body> cudaError_t errorOf(const char *name, Body body) noexcept try {
  body();
  return cudaSuccess;
} catch (...) {
  const Refusal refusal = currentRefusal();
  if (name)
    logRefusal(name, refusal.reason.c_str());
  return refusal.code;
}

} // namespace

} // namespace cucc::runtime

namespace cucc::library {

using namespace runtime;

cudaError_t prepare() noexcept {
  return errorOf(nullptr, [] { Caller::self().usableContext(Api::Runtime); });
}

cudaError_t submit(cudaStream_t handle, const char *name, std::function<void()> work) noexcept {
  return errorOf(name, [&] {
    Stream &stream = Stream::resolve({handle});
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
  return errorOf(name, [&] {
    Stream &stream = Stream::resolve({handle});
    Capture::forbidUseOf(stream);
    requireMayWait();
    stream.finish(push(stream, name, std::move(work)));
  });
}

cudaError_t actAsAllocation() noexcept { return errorOf(nullptr, Capture::forbidUnsafeCall); }

void actAsFree() noexcept {
  errorOf(nullptr, [] {
    Capture::forbidUnsafeCall();
    if (Context *context = contextToDrain())
      drainContext(*context);
  });
}

void actAsDeviceSynchronize() noexcept {
  errorOf(nullptr, [] {
    if (Context *context = contextToDrain()) {
      Capture::forbidUseOf(*context);
      drainContext(*context);
    }
  });
}

void reads(const Region &region) {
  if (LibraryCall::running && region.width && region.height)
    LibraryCall::running->useOperand(region.start,
                                     (region.height - 1) * region.pitch + region.width);
}

void writes(const Region &region) {
  reads(region);
  if (Observer *observer = observerOf(Topic::Memory))
    for (size_t row = 0; row < region.height; ++row)
      observer->onWrite(static_cast<const char *>(region.start) + row * region.pitch, region.width);
}

bool wantsWholeBatches() { return observerOf(Topic::Memory); }

bool hasDeviceAbi(const void *function) { return !symbolsAt(function).empty(); }

void runAsKernel(const std::function<void()> &body) {
  LibraryCall &call = *LibraryCall::running;
  abi::Kernel record{};
  record.name = call.name;
  record.entry = [](const void *closure) {
    // Device functions that were built through C++ source need this for their __shared__ variables.
    static source::SharedLayout layout;
    source::setSharedLayout(layout);
    (*static_cast<decltype(&body)>(closure))();
  };
  // Nothing is known about the device functions, so they get the most that a GPU's thread has.
  record.localBytes = 512 * kKiB;
  record.flags = abi::kSuspends | abi::kRarelyWaits;
  KernelTimings timings;
  FunctionKernel kernel(record, timings);
  runDepthFirst(Grid::run(call.context, {{1, 1, 1}, {1, 1, 1}, 0}, kernel, &body));
  if (call.context.error())
    call.leave();
}

unsigned threadCount() { return settings().threads; }

unsigned threadsFor(double nanoseconds) {
  constexpr double kWorthAThread = 4 * kMicrosecond;
  if (!LibraryCall::running || LibraryCall::running->isInLoop)
    return 1;
  return std::clamp<double>(nanoseconds / kWorthAThread, 1, settings().threads);
}

void runLoop(int64_t count, double nanosecondsEach, LoopBody body, const void *closure) {
  if (count <= 0)
    return;
  const unsigned threads = std::min<int64_t>(threadsFor(count * nanosecondsEach), count);
  if (threads == 1)
    return body(closure, 0, count);
  LibraryCall &owner = *LibraryCall::running;
  const uint64_t least = std::ceil(kMicrosecond / nanosecondsEach);
  TeamThread::self().share({{0, static_cast<uint64_t>(count)}, threads}, [&](Chunks &chunks) {
    LibraryCall(owner.context, owner.name, true).run([&] {
      while (const Range range = chunks.next(least, count))
        body(closure, range.begin, range.end);
    });
  });
  if (owner.context.error())
    owner.leave();
}

} // namespace cucc::library
