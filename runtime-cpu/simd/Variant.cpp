#include "runtime-cpu/simd/Variant.h"

#include "runtime-cpu/core/Module.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {

static Nanoseconds predictedCompileTime(const abi::Kernel &kernel) {
  return 15 * kMillisecond + 100 * kMicrosecond * kernel.instructions;
}

Variant::Variant(Function &function, const Specialisation &specialisation)
    : specialisation(specialisation), function(function) {
  if (settings().engine == Engine::Fibers || !function.module.code.bitcode)
    decided = true;
  else if (function.kernel.flags & abi::kFibersOnly)
    stayOnFibers("it was built without portable IR, as with -G");
  else
    obtain(settings().engine == Engine::Simd);
}

const SimdKernel *Variant::simdIfWorthwhile(Nanoseconds spent, double expected) {
  if (!decided && (fiberTime += spent) + expected > predictedCompileTime(function.kernel) &&
      !decided.exchange(true))
    obtain(true);
  return simd();
}

void Variant::obtain(bool mayCompile) {
  const abi::Module &module = function.module.code;
  try {
    // Another process may have compiled it since the last look.
    std::optional<Compiled> compiled = findCompiled(module, function.kernel, specialisation);
    if (!compiled && !mayCompile)
      return;
    if (!compiled)
      compiled = compile(module, function.kernel, specialisation);
    if (!compiled->vectorised)
      return stayOnFibers(compiled->data);
    code = std::make_unique<SimdKernel>(compiled->data, module);
    decided = true;
    published = code.get();
  } catch (const std::exception &error) {
    stayOnFibers(error.what());
  }
}

void Variant::stayOnFibers(const std::string &reason) {
  decided = true;
  if (settings().engine == Engine::Simd && !function.fallbackReported.exchange(true))
    report("kernel %s runs on fibers: %s", demangle(function.kernel.name).c_str(), reason.c_str());
}

} // namespace cucc::runtime
