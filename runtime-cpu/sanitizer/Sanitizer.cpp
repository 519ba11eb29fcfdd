// Subscribes the sanitizer to the runtime's events, and starts and finishes it with the process.
//
// Even without cucc-sanitizer it observes Topic::Faults: it runs a launch with checks if an
// argument looks wrong, and explains why host code faulted on device memory.
#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/sanitizer/Buffers.h"
#include "runtime-cpu/sanitizer/CheckedCode.h"
#include "runtime-cpu/sanitizer/Checker.h"

namespace cucc::runtime::sanitizer {
namespace {

/// Returns the calling thread's call site. In a kernel, the site is known only in checked code.
CallSite currentCallSite() {
  const Block *block = Block::running();
  if (!block)
    return {.trace = Trace::here()};
  return {block->observer ? Checker::running().siteOf(__cucc_thread->rank) : nullptr};
}

class Sanitizer final : public Observer {
public:
  Sanitizer() {
    subscribe(Topic::Faults);
    if (!options().checks)
      return;
    sendStart();
    subscribe(Topic::Memory);
    if (checksAddresses())
      subscribe(Topic::Bounds);
  }

  KernelEntry onLaunch(Context &context, const KernelInfo &kernel,
                       const void *parameters) override {
    return checkedEntryFor(context, kernel, parameters);
  }
  std::unique_ptr<BlockObserver> observeBlock(abi::Block &block) override {
    return std::make_unique<Checker>(static_cast<Block &>(block));
  }
  void onExpose(const void *start, size_t bytes) override { addOpenBuffer(start, bytes); }
  void onWithdraw(const void *start) override { freeBuffer(start, {}); }

  void onHostAccess(const void *address) override {
    const SourceLocations locations = locate(Trace::interrupted());
    if (checksAddresses())
      return reportAlways(kHostAccess, [&](Report &report) {
        report.say("Invalid access to device memory by host code");
        report.blame("at", locations);
        explainAddress(report, address, 1);
        report.say("Only kernels and CUDA's copies may touch device memory");
      });
    std::string offset;
    if (const std::optional<Allocation> allocation = findAllocation(address))
      offset = format(", %zu bytes into the allocation of %zu bytes at %p",
                      static_cast<const char *>(address) - allocation->base, allocation->bytes,
                      allocation->base);
    report("host code%s touched device memory at %p%s; only kernels and CUDA's copies may",
           atLine(locations).c_str(), address, offset.c_str());
  }

  void onAllocate(const Allocation &allocation, const StreamOrder &order) override {
    addBuffer(allocation,
              allocation.source == MemorySource::Variable ? CallSite() : currentCallSite(), order);
  }
  void onFree(const void *base, const StreamOrder &order) override {
    freeBuffer(base, currentCallSite(), order);
  }
  void onReset(const Context &context) override {
    reportLeaks(&context);
    for (const Buffer *buffer : buffersOwnedBy(&context))
      onFree(buffer->allocation.base, {});
  }
  void onWrite(const void *start, size_t bytes) override { recordWrite(start, bytes); }
  void onCopy(const void *to, const void *from, size_t bytes) override {
    recordCopy(to, from, bytes);
  }
  void onOperand(const char *routine, const void *start, size_t bytes) override {
    checkOperand(routine, start, bytes);
  }

  void onApiError(cudaError_t error, const char *name, const char *text) override {
    reportAlways(kApiError, [&](Report &report) {
      report.say(
          format("Program hit %s (error %d) due to \"%s\" on CUDA API call", name, error, text));
      report.blame("at", locate(Trace::here()));
    });
  }
};

/// Runs when the runtime is loaded, so it precedes the registration of any variable.
[[gnu::constructor]] void start() { immortal<Sanitizer>(); }

/// Runs after the destructors of the program and of its libraries, which may free memory.
[[gnu::destructor]] void finish() {
  if (!options().checks || processState == ProcessState::Forked)
    return;
  reportLeaks(nullptr);
  sendRepeats();
}

} // namespace
} // namespace cucc::runtime::sanitizer
