// Connects a launch to the engine: finds the code that the blocks will run, and runs the grid.
#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/jit/Buffers.h"
#include "runtime-cpu/jit/Locate.h"
#include "runtime-cpu/module/Launch.h"
#include "runtime-cpu/module/Occupancy.h"

#include <algorithm>

namespace cucc::runtime {
namespace {

/// Gives the engine the best code that the JIT has, unless the launch is to run instrumented code.
class JitKernel final : public LaunchedKernel {
public:
  JitKernel(const Launch &launch, KernelEntry checkedEntry, Variant &variant,
            const void *parameters)
      : LaunchedKernel(launch.function->kernel, checkedEntry, variant), launch(launch),
        parameters(parameters), variant(variant), choice(variant, parameters, launch.grid) {}

  const SimdCode *bestCode() const override { return checkedEntry ? nullptr : choice.current(); }
  bool mayImproveOn(const SimdCode *code) const override {
    return !checkedEntry && choice.mayImproveOn(code);
  }
  const SimdCode *account(const SimdCode *code, Nanoseconds spent, double expected) override {
    return choice.account(code, spent, expected);
  }
  Handover takeOver(const BlockProgress &progress, Nanoseconds spent, double expected) override {
    const Handover handover = choice.takeOver(progress, spent, expected);
    if (handover.code && progress.started)
      handoverNote = handover.finisher ? "a block was finished in SIMD code"
                                       : "a block was restarted in SIMD code";
    return handover;
  }
  bool updatesOnlyDeviceMemory(const SimdCode &code) const override {
    return areInDeviceHeaps(parameters,
                            static_cast<const SimdKernel &>(code).code.header.updatedPointers);
  }
  uint64_t advertisedResidency() const override { return residentBlocks(launch); }
  uint64_t realResidency() const override { return mostResidentBlocks(launch); }
  SourceLocations locationsOf(const Trace &trace) const override { return locate(trace); }

  Activity describe(bool beganOnFibers) const {
    const SimdCode *last = bestCode();
    Activity activity{Activity::Kernel, record.name, launch.block, launch.grid};
    activity.engines = (beganOnFibers ? Activity::kFibers : 0) | (last ? Activity::kSimd : 0);
    if (checkedEntry) {
      activity.engines = Activity::kChecked;
      activity.note = observerOf(Topic::Memory)
                          ? "it runs with checks"
                          : "it runs with checks, as it may use a host or misaligned pointer";
    } else if (!last) {
      activity.note = variant.whyOnFibers();
    } else if (const char *note = handoverNote) {
      activity.note = note;
    } else if (last != variant.simd()) {
      activity.note = "specialised";
    }
    return activity;
  }

private:
  const Launch &launch;
  const void *const parameters;
  Variant &variant;
  CodeChoice choice;
  std::atomic<const char *> handoverNote = nullptr;
};

JitKernel prepare(const Launch &launch, Context &context, const void *parameters) {
  const Profiled profiled(
      [] { return Activity{Activity::Preparation, "checking arguments and finding code"}; });
  Function &function = *launch.function;
  const KernelEntry checked = observerOf(Topic::Faults)->onLaunch(context, function, parameters);
  Variant &variant = function.variantFor(launch.grid, launch.block);
  if (!checked && !variant.simd())
    variant.anticipate(parameters, launch.grid);
  return {launch, checked, variant, parameters};
}

} // namespace

std::vector<ChildWork> Launch::runAlone(Context &context, const char *parameters) const {
  if (context.error())
    return {};
  // The builtin takes the alignment in bits.
  const size_t bytes = function->kernel.parameterBytes;
  void *aligned = __builtin_alloca_with_align(bytes + 1, 8 * abi::kParameterAlignment);
  std::copy_n(parameters, bytes, static_cast<char *>(aligned));

  JitKernel kernel = prepare(*this, context, aligned);
  const Profiled profiled(
      [&kernel, onFibers = !kernel.bestCode()] { return kernel.describe(onFibers); });
  return Grid::run(context, *this, kernel, aligned);
}

void Launch::run(Context &context, const char *parameters) const {
  if (std::vector<ChildWork> children = runAlone(context, parameters); !children.empty())
    runDepthFirst(std::move(children));
}

} // namespace cucc::runtime
