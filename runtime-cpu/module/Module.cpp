#include "runtime-cpu/module/Module.h"

#include "cucc/abi/device.h"
#include "runtime-cpu/module/Instances.h"
#include "runtime-cpu/support/Mapping.h"

#include <algorithm>
#include <cstring>
#include <link.h>
#include <unordered_map>
#include <unordered_set>

namespace cucc::runtime {

/// Whether `variable` is larger than a page and lies in memory that the loader zeroed (.bss). Its
/// initial value can then be saved without reading or copying it.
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

Function::Function(Module &module, const abi::Kernel &kernel, Function *original)
    : KernelInfo{module.code, kernel}, module(module), original(original ? *original : *this) {}

Function &Function::in(Context &context) {
  Module &serving = module.in(context);
  return &serving == &module ? *this : serving.functions[&kernel - module.code.kernels];
}

/// Whether `symbol` was named in the source code. The linker also merges equal strings of unrelated
/// units, so sharing a compiler-generated constant does not show that two units are linked. The
/// names of those constants contain a second dot.
static bool isNamedInSource(std::string_view symbol) {
  return symbol.starts_with("__cucc_device.") && std::ranges::count(symbol, '.') == 1;
}

/// Whether `module` names anything but kernels and variables, to which a function pointer might
/// lead.
static bool mayHaveFunctions(const Module &module) {
  std::unordered_set<const void *> known;
  for (const Function &function : module.functions)
    known.insert(reinterpret_cast<const void *>(function.kernel.entry));
  for (const abi::Variable &variable : module.variables())
    known.insert(variable.address);
  return std::ranges::any_of(symbolsOf(module.code), [&](const abi::Symbol &symbol) {
    return isNamedInSource(symbol.name) && !known.contains(symbol.address);
  });
}

/// Returns the kernel's own unit and, with relocatable device code, the units that it may call
/// into.
static Units unitsOf(const Function &function) {
  Units units{function.unit};
  if (!(function.kernel.flags & abi::kCallsOtherUnits) || !function.module.isLoaded)
    return units;
  for (const std::shared_ptr<Module> &other : linkedModules(function.module))
    if (other.get() != &function.module && other->code.bitcodeBytes)
      units.push_back(other->code);
  // The order of the units affects the cache key and the image, so it must not depend on the link
  // order.
  std::sort(units.begin() + 1, units.end(), [](const abi::Module &a, const abi::Module &b) {
    return memcmp(a.digest, b.digest, sizeof a.digest) < 0;
  });
  // An empty unit at the end tells the JIT that it does not see every function.
  bool seesAll = true;
  forEachModule([&](const Module &other) {
    const auto isSame = [&](const abi::Module &unit) { return unit.bitcode == other.code.bitcode; };
    seesAll = seesAll && (std::ranges::any_of(units, isSame) || !mayHaveFunctions(other));
  });
  if (!seesAll)
    units.emplace_back();
  return units;
}

Variant &Function::variantFor(abi::Dim3 grid, abi::Dim3 block) {
  const LaunchShape wanted{block, uint64_t(grid.x) * block.x > INT_MAX};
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
  auto added = std::make_unique<Variant>(*this, unitsOf(*this), wanted, fallbackReported);
  added->next = std::move(variants);
  variants = std::move(added);
  newestVariant = variants.get();
  return *variants;
}

unsigned Function::maxThreadsPerBlock() const {
  return kernel.maxThreadsPerBlock ? std::min(kernel.maxThreadsPerBlock, abi::kMaxThreadsPerBlock)
                                   : abi::kMaxThreadsPerBlock;
}

int Function::attribute(cudaFuncAttribute which, int device, const Context *context) const {
  const std::lock_guard lock(attributeMutex);
  for (const Context *scope : {context, static_cast<const Context *>(nullptr)})
    if (const auto found = attributes.find({scope, device, which}); found != attributes.end())
      return found->second;
  if (which == cudaFuncAttributePreferredSharedMemoryCarveout)
    return cudaSharedmemCarveoutDefault;
  return abi::kDefaultSharedBytesPerBlock -
         std::min(kernel.staticSharedBytes, abi::kDefaultSharedBytesPerBlock);
}

void Function::setAttribute(cudaFuncAttribute which, int device, const Context *context,
                            int value) {
  const std::lock_guard lock(attributeMutex);
  attributes[{context, device, which}] = value;
}

void Function::resetAttributes(const Context *context) {
  const std::lock_guard lock(attributeMutex);
  std::erase_if(attributes,
                [&](const auto &entry) { return !context || std::get<0>(entry.first) == context; });
}

Context &KernelHandle::scope() const { return context ? *context : currentContext(); }

int KernelHandle::attribute(cudaFuncAttribute which) const {
  return function->attribute(which, scope().device, &scope());
}

Module::Module(const abi::Module &code, int variableSet, Module *original,
               std::shared_ptr<const void> storage)
    : storage(std::move(storage)), code(code), variableSet(variableSet),
      original(original ? original->shared_from_this() : nullptr) {
  const abi::Checkable *checkable = jit::checkableOf(code);
  for (uint32_t index = 0; index < code.kernelCount; ++index) {
    functions.emplace_back(*this, code.kernels[index],
                           original ? &original->functions[index] : nullptr);
    functions.back().addressWords = checkable ? checkable->addressWords[index] : 0;
  }
  for (const abi::Symbol &symbol : symbolsOf(code))
    if (!strcmp(symbol.name, abi::kLaunchRulesName)) {
      for (size_t index = 0; index < functions.size(); ++index)
        functions[index].rules = static_cast<const abi::LaunchRules *>(symbol.address)[index];
    } else if (!strcmp(symbol.name, abi::kWorkEstimatesName)) {
      for (size_t index = 0; index < functions.size(); ++index)
        functions[index].estimateWork =
            static_cast<const abi::WorkEstimate *>(symbol.address)[index];
    } else if (strstr(symbol.name, abi::kAddressByteName)) {
      const auto &part = *static_cast<const abi::AddressByte *>(symbol.address);
      *part.byte = static_cast<uint8_t>(part.address >> part.shift);
    }
}

Module &Module::in(Context &context) {
  if (belongsToContext || context.variableSet() == variableSet) [[likely]]
    return *this;
  return instantiate(original ? *original : *this, context.variableSet());
}

Module *Module::instanceFor(int set) {
  if (belongsToContext || set == variableSet)
    return this;
  const std::lock_guard lock(instanceMutex);
  const auto found = instances.find(set);
  return found == instances.end() ? nullptr : found->second;
}

void Module::setInstance(int set, Module &serving) {
  const std::lock_guard lock(instanceMutex);
  instances[set] = &serving;
}

std::map<int, Module *> Module::takeInstances() {
  const std::lock_guard lock(instanceMutex);
  return std::exchange(instances, {});
}

const abi::Variable &Module::copyOf(const abi::Variable &variable, Context *context) {
  return variable.kind == abi::kManagedVariable
             ? variable
             : in(context ? *context : currentContext()).variables()[&variable - code.variables];
}

bool Module::locatesVariables() const {
  return code.symbolCount == 1 && !strcmp(code.symbols->name, abi::kLocatesVariablesName);
}

static std::span<const char> valueOf(const abi::Variable &variable) {
  return {static_cast<const char *>(variable.address), variable.bytes};
}

void Module::saveInitialValue(const abi::Variable &variable) {
  if (variable.readOnly)
    return;
  std::span value = valueOf(variable);
  if (original ? std::ranges::none_of(value, std::identity()) : startsAsZeros(variable))
    value = {};
  initialValues.emplace_back(&variable, std::vector(value.begin(), value.end()));
}

std::span<const char> Module::initialValueOf(const abi::Variable &variable) const {
  for (const auto &[each, value] : initialValues)
    if (each == &variable)
      return value;
  return variable.readOnly ? valueOf(variable) : std::span<const char>();
}

void Module::reset(const Context &context, bool wholeProcess) {
  for (const auto &[variable, value] : initialValues) {
    if (variable->kind == abi::kManagedVariable ? !wholeProcess
                                                : !context.holdsVariableSet(variableSet))
      continue;
    if (value.empty())
      memset(variable->address, 0, variable->bytes);
    else
      memcpy(variable->address, value.data(), variable->bytes);
  }
  for (Function &function : functions)
    function.resetAttributes(wholeProcess ? nullptr : &context);
}

std::vector<std::pair<std::shared_ptr<Module>, const char *>> symbolsAt(const void *address) {
  std::vector<std::pair<std::shared_ptr<Module>, const char *>> found;
  forEachModule([&](Module &module) {
    for (const abi::Symbol &symbol : symbolsOf(module.code))
      if (symbol.address == address)
        found.emplace_back(module.shared_from_this(), symbol.name);
  });
  return found;
}

// Two units are linked if some symbol has the same address in both. Modules that were built through
// C++ source list no symbols, so they all count as linked.
Modules linkedModules(const Module &module) {
  Modules candidates;
  std::unordered_multimap<const void *, const Module *> users;
  std::unordered_set<const Module *> linked{&module};
  forEachModule([&](Module &other) {
    if (other.variableSet != module.variableSet)
      return;
    candidates.push_back(other.shared_from_this());
    if (module.locatesVariables() && other.locatesVariables())
      linked.insert(&other);
    for (const abi::Symbol &symbol : symbolsOf(other.code))
      if (isNamedInSource(symbol.name))
        users.emplace(symbol.address, &other);
  });
  for (std::vector<const Module *> pending{&module}; !pending.empty();) {
    const Module &next = *pending.back();
    pending.pop_back();
    for (const abi::Symbol &symbol : symbolsOf(next.code))
      while (const auto user = users.extract(symbol.address))
        if (linked.insert(user.mapped()).second)
          pending.push_back(user.mapped());
  }
  std::erase_if(candidates, [&](const auto &other) { return !linked.contains(other.get()); });
  return candidates;
}

} // namespace cucc::runtime
