// The table of registered modules, and of the handles that name their kernels and variables.
// Objects register from static constructors, so none of this may need the runtime to be
// initialised.
#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/module/Module.h"
#include "runtime-cpu/schedule/BusyQueues.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"

#include <boost/container/small_vector.hpp>

#include <list>
#include <string_view>
#include <unordered_map>

namespace cucc::runtime {
namespace {

/// The kernel or variable that a handle names in one module. An inline or template kernel has a
/// binding in each module that uses it.
struct Binding {
  Module *module;
  const char *name;
  /// Both are null if another module defines the name.
  Function *function;
  const abi::Variable *variable;
  Context *context = nullptr; ///< Set only for a CUfunction.

  bool isDefinition() const { return function || variable; }
};

struct Registered {
  std::shared_ptr<Module> module;
  std::vector<const void *> handles;
};

/// The registry's state, which is accessed through Locked<Registry>.
struct Registry {
  bool add(const std::shared_ptr<Module> &module, std::span<const abi::Symbol> handles);
  void remove(const abi::Module &code);
  void bind(const void *handle, const Binding &binding);
  Binding find(const void *handle);
  bool placeLinkedShared(const abi::Module &code);
  void removeOne(const abi::Module &code);

  SpinLock mutex;
  std::list<Registered> inOrder;
  std::unordered_map<const abi::Module *, std::list<Registered>::iterator> modules;
  /// Each handle's bindings, in the order of registration. If several units define a template, the
  /// linker keeps the first one's code, and only that unit's record is sure to describe it.
  std::unordered_map<const void *, boost::container::small_vector<Binding, 1>> bindings;
  std::unordered_multimap<std::string_view, Binding> byName; ///< Holds only definitions.
  /// How many modules list each variable. An inline variable is shared by several modules.
  std::unordered_map<const void *, unsigned> variableUsers;
  uint32_t linkedSharedEnd = abi::kLinkedSharedOffset, linkedSharedUsers = 0;
};

Allocation rangeOf(const abi::Variable &variable, int set) {
  constexpr MemoryKind kKinds[] = {MemoryKind::Device, MemoryKind::Constant, MemoryKind::Managed};
  return {.base = static_cast<char *>(variable.address),
          .bytes = variable.bytes,
          .kind = kKinds[variable.kind],
          .source = MemorySource::Variable,
          .device = set % int(kMostDevices),
          .readOnly = variable.readOnly != 0,
          .variableSet = set};
}

/// Assigns an offset in the shared-memory arena to each __shared__ variable that is linked across
/// units. Returns false if the arena is full.
bool Registry::placeLinkedShared(const abi::Module &code) {
  for (const abi::LinkedShared &variable : std::span(code.linkedShared, code.linkedSharedCount)) {
    if (*variable.offset)
      continue;
    const size_t offset = alignUp(linkedSharedEnd, std::max(variable.alignment, 1U));
    if (offset + variable.bytes > abi::kSharedArenaBytes)
      return false;
    *variable.offset = offset;
    linkedSharedEnd = offset + variable.bytes;
  }
  linkedSharedUsers += code.linkedSharedCount != 0;
  return true;
}

void Registry::bind(const void *handle, const Binding &binding) {
  // A weak kernel's record may name the stackless code that the linker has put in its place. Only
  // the record of that code says how to run it.
  const auto replaces = [&](const Binding &other) {
    return binding.function && other.function &&
           binding.function->kernel.entry == other.function->kernel.entry &&
           (binding.function->kernel.flags & ~other.function->kernel.flags & abi::kStackless);
  };
  auto &all = bindings[handle];
  all.insert(std::ranges::find_if(all, replaces), binding);
  modules.at(&binding.module->code)->handles.push_back(handle);
}

bool Registry::add(const std::shared_ptr<Module> &module, std::span<const abi::Symbol> handles) {
  const abi::Module &code = module->code;
  if (!placeLinkedShared(code)) {
    report("the __shared__ variables of relocatable device code exceed %u KiB in all, so some "
           "kernels cannot run",
           (abi::kSharedArenaBytes - abi::kLinkedSharedOffset) / 1024);
    return false;
  }
  modules[&code] = inOrder.insert(inOrder.end(), {module, {}});

  std::unordered_map<std::string_view, Binding> definitions;
  for (Function &function : module->functions) {
    const Binding binding{module.get(), function.kernel.name, &function.original, nullptr};
    definitions[binding.name] = binding;
    bind(&function, binding);
    bind(reinterpret_cast<const void *>(function.kernel.entry), binding);
  }
  for (const abi::Variable &variable : module->variables()) {
    definitions[variable.name] = {module.get(), variable.name, nullptr, &variable};
    if (variableUsers[variable.address]++ == 0) {
      addAllocation(rangeOf(variable, module->variableSet));
      module->saveInitialValue(variable);
    }
  }
  if (!module->original)
    byName.insert(definitions.begin(), definitions.end());
  for (const abi::Symbol &handle : handles) {
    const Binding &binding =
        definitions.try_emplace(handle.name, Binding{module.get(), handle.name, nullptr, nullptr})
            .first->second;
    bind(handle.address, binding);
    if (binding.function)
      binding.function->hostAddress = handle.address;
  }
  return true;
}

void Registry::remove(const abi::Module &code) {
  const auto found = modules.find(&code);
  if (found == modules.end())
    return;
  Module &module = *found->second->module;
  for (const auto &[set, serving] : module.takeInstances())
    if (serving != &module)
      removeOne(serving->code);
  removeOne(code);
}

void Registry::removeOne(const abi::Module &code) {
  const auto position = modules.extract(&code).mapped();
  const Registered registered = std::move(*position);
  inOrder.erase(position);
  Module &module = *registered.module;
  module.isLoaded = false;
  for (const void *handle : registered.handles) {
    auto &all = bindings.at(handle);
    all.erase(std::ranges::find(all, &module, &Binding::module));
    if (all.empty())
      bindings.erase(handle);
  }
  const auto forget = [&](std::string_view name) {
    auto [entry, end] = byName.equal_range(name);
    while (entry != end)
      entry = entry->second.module == &module ? byName.erase(entry) : std::next(entry);
  };
  for (const Function &function : module.functions)
    forget(function.kernel.name);
  for (const abi::Variable &variable : module.variables()) {
    forget(variable.name);
    if (--variableUsers[variable.address] == 0) {
      variableUsers.erase(variable.address);
      removeAllocation(variable.address, MemorySource::Variable);
    }
  }
  if (code.linkedSharedCount && --linkedSharedUsers == 0)
    linkedSharedEnd = abi::kLinkedSharedOffset;
}

Binding Registry::find(const void *handle) {
  const auto found = bindings.find(handle);
  if (found == bindings.end())
    return {};
  for (const Binding &binding : found->second)
    if (binding.isDefinition())
      return binding;
  const auto elsewhere = byName.find(found->second.front().name);
  return elsewhere == byName.end() ? Binding{} : elsewhere->second;
}

} // namespace

KernelHandle KernelHandle::find(const void *handle) {
  const Binding binding = Locked<Registry>()->find(handle);
  return {binding.function, binding.context};
}

const void *Function::handleIn(Context &context) {
  const Locked<Registry> registry;
  const auto [element, isNew] = contexts.insert(&context);
  if (isNew)
    registry->bind(&*element, {&module, kernel.name, this, nullptr, &context});
  return &*element;
}

const abi::Variable *findVariable(const void *handle) {
  const Binding binding = Locked<Registry>()->find(handle);
  return binding.variable ? &binding.module->copyOf(*binding.variable, nullptr) : nullptr;
}

bool registerModule(const std::shared_ptr<Module> &module) {
  return Locked<Registry>()->add(module, {});
}

void forEachModule(const std::function<void(Module &)> &visit) {
  const Locked<Registry> registry;
  for (const Registered &registered : registry->inOrder)
    visit(*registered.module);
}

} // namespace cucc::runtime

using namespace cucc;
using namespace cucc::runtime;

void __cucc_register_module(const abi::Module *module, const abi::Symbol *handles,
                            uint32_t handleCount) {
  if (module->formatVersion != abi::kFormatVersion)
    return report("an object in this program has format version %u, and this runtime reads version "
                  "%u, so its kernels cannot run; use the cucc that built it, or rebuild it",
                  module->formatVersion, abi::kFormatVersion);
  if (processState == ProcessState::Forked)
    return;
  Locked<Registry>()->add(std::make_shared<Module>(*module), {handles, handleCount});
  if (processState == ProcessState::Ready)
    watchForExit();
}

void __cucc_unregister_module(const abi::Module *module) {
  // Leave the module registered at exit. Its code stays mapped, static destructors may still use
  // it, and waiting could hang on a kernel that never ends.
  if (isExiting() || processState == ProcessState::Forked)
    return;
  waitForAll(BusyQueues::ends());
  Locked<Registry>()->remove(*module);
}
