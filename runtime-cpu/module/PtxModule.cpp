#include "runtime-cpu/module/PtxModule.h"

#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/jit/LoadedImage.h"

#include <algorithm>
#include <ranges>

namespace cucc::runtime {

static const jit::PtxModule &recordOf(const LoadedImage &image) {
  return *reinterpret_cast<const jit::PtxModule *>(image.entry());
}

static void requireRegistered(const std::shared_ptr<Module> &module) {
  require(
      registerModule(module), cudaErrorSharedObjectInitFailed,
      "the module's __shared__ variables do not fit beside those of the modules already loaded");
}

PtxModule::PtxModule(std::string_view image, std::string_view text, Context *context) {
  const auto loaded = std::make_shared<LoadedImage>(image, std::span<const abi::Symbol>());
  record = &recordOf(*loaded);
  if (record->kernelCount)
    this->text = text;
  module = std::make_shared<Module>(*record->code, context ? context->variableSet() : 0, nullptr,
                                    loaded);
  module->belongsToContext = context;
  requireRegistered(module);
}

PtxModule::~PtxModule() {
  for (const std::shared_ptr<Module> &part : std::views::values(parts))
    __cucc_unregister_module(&part->code);
  __cucc_unregister_module(&module->code);
}

/// Turns every function that `kernel` does not need into a declaration.
std::string PtxModule::textFor(const jit::DeferredKernel &kernel) const {
  std::string kept;
  size_t next = 0;
  for (const auto [begin, end] : std::span(record->bodies, record->bodyCount))
    if (!std::binary_search(kernel.bodies, kernel.bodies + kernel.bodyCount, begin)) {
      kept.append(text, next, begin - next).push_back(';');
      next = end;
    }
  return kept.append(text, next);
}

Function &PtxModule::load(const jit::DeferredKernel &kernel) {
  std::unique_lock lock(mutex);
  if (!parts.contains(&kernel)) {
    // Other threads may compile other kernels meanwhile.
    lock.unlock();
    const Compiled compiled = compilePtx(textFor(kernel), kernel.name);
    if (!compiled.succeeded)
      report("cannot load kernel %s: %s", demangle(kernel.name).c_str(), compiled.data.c_str());
    require(compiled.succeeded, cudaErrorInvalidPtx, "the kernel's PTX cannot be compiled");
    const auto loaded = std::make_shared<LoadedImage>(compiled.data, symbolsOf(module->code));
    const auto part =
        std::make_shared<Module>(*recordOf(*loaded).code, module->variableSet, nullptr, loaded);
    part->belongsToContext = module->belongsToContext;
    part->whole = module.get();
    lock.lock();
    if (!parts.contains(&kernel)) {
      requireRegistered(part);
      parts[&kernel] = part;
    }
  }
  return parts[&kernel]->functions.front();
}

} // namespace cucc::runtime
