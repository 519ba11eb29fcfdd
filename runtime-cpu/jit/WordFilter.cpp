#include "runtime-cpu/jit/WordFilter.h"

#include "runtime-cpu/jit/Jit.h"

namespace cucc::runtime {

void WordFilter::prepare(const KernelInfo &function) {
  std::call_once(prepared, [&] {
    try {
      const Compiled compiled = compileUsedWords(function.unit, function.kernel);
      if (!compiled.succeeded)
        return;
      image = std::make_unique<LoadedImage>(compiled.data, symbolsOf(function.unit));
      entry = reinterpret_cast<jit::UsedWords>(image->entry());
    } catch (const std::runtime_error &) {
      return; // Without a filter, launches only run with checks more often.
    }
  });
}

} // namespace cucc::runtime
