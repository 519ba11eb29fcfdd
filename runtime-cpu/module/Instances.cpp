// Builds the instances of modules. An instance is registered like any other module. Its abi::Module
// record is a copy of the original's with different addresses. SIMD code and checked code import
// variables by name, so they are the same in every context.
//
// The JIT supplies the variables and the fiber code that uses them (codegen/jit/Instance.cpp). Code
// that was built through C++ source has no IR to recompile. Instead it asks for a variable's
// address at each use, so its instances need only copies of the variables.
#include "runtime-cpu/module/Instances.h"

#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/jit/LoadedImage.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Assert.h"

#include <algorithm>
#include <unordered_map>

// This is true once any context needs an instance. Objects link to it by name, so the name stays.
bool __cucc_serves_other_devices;

namespace cucc::runtime {
namespace {

/// Owns the memory of instances that were created together, since they may refer to each other.
struct Storage {
  struct Instance {
    Module &original;
    abi::Module record = original.code;
    std::vector<abi::Kernel> kernels{record.kernels, record.kernels + record.kernelCount};
    std::vector<abi::Variable> variables{record.variables, record.variables + record.variableCount};
    std::vector<abi::Symbol> symbols{record.symbols, record.symbols + record.symbolCount};
    std::optional<LoadedImage> image = {};

    const jit::Instance &compiled() const {
      return *reinterpret_cast<const jit::Instance *>(image->entry());
    }
  };

  std::deque<Instance> instances;
  std::deque<Mapping> copies;
  /// The storage of linked modules that got their instances before.
  std::vector<std::shared_ptr<const void>> earlier;
};

/// Whether `module` has a variable of which each context needs its own copy. A module without
/// symbols does not count: it can be neither recompiled nor redirected to a copy.
bool hasPerContextVariable(const std::shared_ptr<Module> &module) {
  return module->code.symbolCount &&
         std::ranges::any_of(module->variables(), [](const abi::Variable &variable) {
           return variable.kind != abi::kManagedVariable && !variable.readOnly;
         });
}

class Builder {
public:
  Builder(const Modules &linked, int set) : set(set) {
    for (const std::shared_ptr<Module> &module : linked) {
      if (const Module *existing = module->instanceFor(set))
        adopt(*existing);
      else
        storage->instances.emplace_back(*module);
    }
    copyVariables();
    compile();
    for (Storage::Instance &instance : storage->instances)
      link(instance);
  }

  /// Registers the new instances and makes them visible to launches. Does nothing if another thread
  /// has made one of them meanwhile.
  void publish() {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    for (const Storage::Instance &instance : storage->instances)
      if (instance.original.instanceFor(set))
        return;
    // A kernel may start as soon as any instance is published, so all are registered first.
    Modules made;
    for (Storage::Instance &instance : storage->instances) {
      made.push_back(std::make_shared<Module>(instance.record, set, &instance.original, storage));
      registerModule(made.back());
    }
    for (const std::shared_ptr<Module> &module : made)
      module->original->setInstance(set, *module);
  }

private:
  struct Copy {
    const void *address;
    size_t bytes = 0; ///< Known only for variables built through C++ source.
  };

  void adopt(const Module &existing) {
    if (!existing.original)
      return;
    storage->earlier.push_back(existing.storage);
    const abi::Module &from = existing.original->code, &to = existing.code;
    for (uint32_t index = 0; index < from.variableCount; ++index)
      copies.try_emplace(from.variables[index].address, to.variables[index].address,
                         from.variables[index].bytes);
    for (uint32_t index = 0; index < from.symbolCount; ++index)
      copies.try_emplace(from.symbols[index].address, to.symbols[index].address);
  }

  void copyVariables() {
    for (const Storage::Instance &instance : storage->instances)
      for (const abi::Variable &variable : instance.original.variables()) {
        if (!instance.original.locatesVariables() || variable.kind == abi::kManagedVariable ||
            copies.contains(variable.address))
          continue;
        char *copy = storage->copies.emplace_back(variable.bytes).begin();
        copies[variable.address] = {copy, variable.bytes};
        const std::span value = instance.original.initialValueOf(variable);
        std::ranges::copy(value, copy);
        // In a program that is not position-independent, ordinary numbers look like addresses. So
        // scan only variables whose type can hold an address (see abi::kLocatesVariablesName).
        if (const bool mayHoldAddress = instance.record.symbols->address; mayHoldAddress)
          initialised.emplace_back(reinterpret_cast<const char **>(copy),
                                   value.size() / sizeof(void *));
      }
    // Redirect the pointers between variables, which only their initialisers can have stored.
    for (const std::span words : initialised)
      for (const char *&word : words)
        if (const auto *copy = entryAtOrBefore(copies, word)) {
          const auto &[start, target] = *copy;
          const bool isEnd = word == static_cast<const char *>(start) + target.bytes;
          if (isEnd ? !findAllocation(word) : isWithin(word, start, target.bytes))
            word = static_cast<const char *>(target.address) +
                   (word - static_cast<const char *>(start));
        }
  }

  void compile() {
    for (Storage::Instance &instance : storage->instances) {
      if (instance.original.locatesVariables())
        continue;
      const Compiled compiled = compileInstance(instance.original.code);
      if (!compiled.succeeded)
        throw std::runtime_error(compiled.data);
      instance.image.emplace(compiled.data);
    }
    // As in the linker, a strong definition wins, and otherwise the first one does.
    for (const bool weak : {false, true})
      for (const Storage::Instance &instance : storage->instances)
        if (instance.image)
          noteDefinitions(instance, weak);
  }

  void noteDefinitions(const Storage::Instance &instance, bool weak) {
    std::unordered_map<std::string_view, const void *> defined;
    const jit::Instance &compiled = instance.compiled();
    for (const auto &definition : std::span(compiled.definitions, compiled.definitionCount))
      if (bool(definition.isWeak) == weak)
        defined[definition.name] = definition.address;
    for (const abi::Symbol &symbol : instance.symbols)
      if (const auto found = defined.find(symbol.name); found != defined.end())
        copies.try_emplace(symbol.address, found->second);
  }

  template <class Pointer> void redirect(Pointer &address) const {
    if (const auto found = copies.find(address); found != copies.end())
      address = const_cast<void *>(found->second.address);
  }

  void link(Storage::Instance &instance) const {
    for (abi::Symbol &symbol : instance.symbols)
      redirect(symbol.address);
    for (abi::Variable &variable : instance.variables)
      redirect(variable.address);
    instance.record.kernels = instance.kernels.data();
    instance.record.variables = instance.variables.data();
    instance.record.symbols = instance.symbols.data();
    if (!instance.image)
      return;
    instance.image->bind(instance.symbols);
    const abi::Module &compiled = *instance.compiled().record;
    std::unordered_map<std::string_view, const abi::Kernel *> byName;
    for (const abi::Kernel &kernel : std::span(compiled.kernels, compiled.kernelCount))
      byName[kernel.name] = &kernel;
    for (abi::Kernel &kernel : instance.kernels) {
      CUCC_ASSERT(byName.contains(kernel.name), "a module's IR has each of its kernels");
      const abi::Kernel &again = *byName[kernel.name];
      if (again.entry == kernel.entry)
        continue;
      // The JIT may be newer than the compiler that built the object, so the recompiled kernel may
      // have more flags or need more memory.
      kernel.entry = again.entry;
      kernel.flags = (kernel.flags & ~abi::kStackless) | (again.flags & ~abi::kFibersOnly);
      kernel.localBytes = std::max(kernel.localBytes, again.localBytes);
      kernel.dynamicSharedOffset = std::max(kernel.dynamicSharedOffset, again.dynamicSharedOffset);
    }
  }

  const int set;
  const std::shared_ptr<Storage> storage = std::make_shared<Storage>();
  std::map<const void *, Copy> copies; ///< Keyed by the address of the original.
  std::vector<std::span<const char *>> initialised;
};

} // namespace

// No lock is held while compiling, so that other contexts and modules need not wait.
Module &instantiate(Module &original, int set) try {
  CUCC_ASSERT(!original.original, "an instance has no instances of its own");
  if (Module *existing = original.instanceFor(set))
    return *existing;
  // This is set even if there is no variable yet, because a kernel built through C++ source
  // registers its static variables only when it runs.
  __atomic_store_n(&__cucc_serves_other_devices, true, __ATOMIC_RELAXED);
  while (!original.instanceFor(set)) {
    const Modules linked = linkedModules(original);
    if (std::ranges::any_of(linked, hasPerContextVariable))
      Builder(linked, set).publish();
    else
      original.setInstance(set, original);
  }
  return *original.instanceFor(set);
} catch (const std::runtime_error &error) {
  report("a context on device %d cannot have its own __device__ and __constant__ variables: %s",
         set % int(kMostDevices), error.what());
  refuse(cudaErrorSharedObjectInitFailed,
         "the context's own copies of the __device__ and __constant__ variables cannot be made");
}

Context &currentContext() {
  if (const CallingBlock *block = CallingBlock::running())
    return *block->context;
  Context *current = Caller::self().current;
  return current ? *current : Context::primary(0);
}

} // namespace cucc::runtime

void *__cucc_locate_variable(void *address) {
  const auto range = __cucc_thread ? cucc::runtime::findAllocation(address) : std::nullopt;
  const cucc::abi::Variable *variable = range ? cucc::runtime::findVariable(range->base) : nullptr;
  if (!variable)
    return address;
  return static_cast<char *>(variable->address) + (static_cast<char *>(address) - range->base);
}
