#include "runtime-cpu/core/Module.h"

#include "runtime-cpu/core/Device.h"
#include "runtime-cpu/support/Mapping.h"

#include <cstring>
#include <link.h>

namespace cucc::runtime {

/// Whether the loader zeroed `variable`. A large array is then neither read nor copied.
static bool startsAsZeros(const abi::Variable &variable) {
  const auto holds = [](dl_phdr_info *object, size_t, void *address) -> int {
    for (const ElfW(Phdr) &segment : std::span(object->dlpi_phdr, object->dlpi_phnum))
      if (segment.p_type == PT_LOAD &&
          isWithin(address,
                   reinterpret_cast<char *>(object->dlpi_addr + segment.p_vaddr + segment.p_filesz),
                   segment.p_memsz - segment.p_filesz))
        return true;
    return false;
  };
  return variable.bytes > pageBytes() && dl_iterate_phdr(holds, variable.address);
}

Function::Function(Module &module, const abi::Kernel &kernel) : module(module), kernel(kernel) {
  resetAttributes();
}

Variant &Function::variantFor(abi::Dim3 grid, abi::Dim3 block) {
  const Shape wanted{block, uint64_t(grid.x) * block.x > INT_MAX};
  const auto search = [&]() -> Variant * {
    Variant *variant = newestVariant.load(std::memory_order_acquire);
    while (variant && variant->shape != wanted)
      variant = variant->next.get();
    return variant;
  };
  if (Variant *found = search()) [[likely]]
    return *found;
  const std::lock_guard lock(variantMutex);
  if (Variant *found = search())
    return *found;
  auto added = std::make_unique<Variant>(*this, wanted);
  added->next = std::move(variants);
  variants = std::move(added);
  newestVariant = variants.get();
  return *variants;
}

unsigned Function::maxThreadsPerBlock() const {
  return kernel.maxThreadsPerBlock ? std::min(kernel.maxThreadsPerBlock, kMaxThreadsPerBlock)
                                   : kMaxThreadsPerBlock;
}

void Function::resetAttributes() {
  maxDynamicSharedBytes =
      kDefaultSharedPerBlock - std::min(kernel.staticSharedBytes, kDefaultSharedPerBlock);
  preferredCarveout = cudaSharedmemCarveoutDefault;
}

Module::Module(const abi::Module &code) : code(code) {
  for (const abi::Kernel &kernel : std::span(code.kernels, code.kernelCount))
    functions.emplace_back(*this, kernel);
  if (const abi::Checkable *checkable = jit::checkableOf(code))
    for (size_t index = 0; index < functions.size(); ++index)
      functions[index].addressWords = checkable->addressWords[index];
  for (const abi::Symbol &symbol : std::span(code.symbols, code.symbolCount))
    if (!strcmp(symbol.name, abi::kLaunchRulesName))
      for (size_t index = 0; index < functions.size(); ++index)
        functions[index].rules = static_cast<const abi::LaunchRules *>(symbol.address)[index];
}

static std::vector<char> valueOf(const abi::Variable &variable) {
  const char *start = static_cast<const char *>(variable.address);
  return {start, start + variable.bytes};
}

void Module::lookAfter(const abi::Variable &variable) {
  if (variable.readOnly)
    return;
  ownVariables.push_back(&variable);
  initialValues.push_back(startsAsZeros(variable) ? std::vector<char>() : valueOf(variable));
}

void Module::write(const Values &values, bool managedToo) {
  for (size_t i = 0; i < values.size(); ++i) {
    const abi::Variable &variable = *ownVariables[i];
    if (variable.kind == abi::kManagedVariable && !managedToo)
      continue;
    if (values[i].empty())
      memset(variable.address, 0, variable.bytes);
    else
      memcpy(variable.address, values[i].data(), variable.bytes);
  }
}

void Module::reset(bool wholeProcess) {
  write(initialValues, wholeProcess);
  if (wholeProcess)
    for (Function &function : functions)
      function.resetAttributes();
}

void Module::exchangeVariables(int oldDevice, int newDevice) {
  Values &kept = valuesOfOtherDevices[oldDevice] = {};
  for (const abi::Variable *variable : ownVariables)
    kept.push_back(variable->kind == abi::kManagedVariable ? std::vector<char>()
                                                           : valueOf(*variable));
  const auto waiting = valuesOfOtherDevices.extract(newDevice);
  write(waiting ? waiting.mapped() : initialValues, false);
}

} // namespace cucc::runtime
