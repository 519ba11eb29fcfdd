// Registration. It happens in static constructors, before the runtime has been initialised.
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

/// What one module says a handle means. Inline and template kernels have one from each module.
struct Meaning {
  Module *module;
  const char *name;
  /// Both are null if another module defines the name.
  Function *function;
  const abi::Variable *variable;

  bool isDefinition() const { return function || variable; }
};

struct Registered {
  std::shared_ptr<Module> module;
  std::vector<const void *> handles;
};

class Registry {
public:
  void add(const std::shared_ptr<Module> &module, std::span<const abi::Symbol> handles);
  void remove(const abi::Module &code);
  Meaning find(const void *handle);
  std::shared_ptr<Module> moduleOf(const abi::Module &code);
  void forEach(const std::function<void(Module &)> &visit);

private:
  bool placeLinkedShared(const abi::Module &code);
  void removeOne(const abi::Module &code);

  SpinLock mutex;
  std::list<Registered> inOrder;
  std::unordered_map<const abi::Module *, std::list<Registered>::iterator> modules;
  /// In the order of registration. Of a template that several units define, the linker keeps the
  /// first unit's code, which only that unit's record is sure to describe.
  std::unordered_map<const void *, boost::container::small_vector<Meaning, 1>> meanings;
  std::unordered_multimap<std::string_view, Meaning> byName; ///< The definitions.
  std::unordered_map<const void *, unsigned> variableUsers;  ///< Modules share inline variables.
  uint32_t linkedSharedEnd = abi::kLinkedSharedOffset, linkedSharedUsers = 0;
};

Allocation rangeOf(const abi::Variable &variable, int device) {
  constexpr MemoryKind kKinds[] = {MemoryKind::Device, MemoryKind::Constant, MemoryKind::Managed};
  return {.base = static_cast<char *>(variable.address),
          .bytes = variable.bytes,
          .kind = kKinds[variable.kind],
          .origin = Origin::Variable,
          .device = device,
          .readOnly = variable.readOnly != 0};
}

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

void Registry::add(const std::shared_ptr<Module> &module, std::span<const abi::Symbol> handles) {
  const abi::Module &code = module->code;
  const std::lock_guard lock(mutex);
  if (!placeLinkedShared(code))
    return report("the __shared__ variables of relocatable device code exceed %u KiB in all, so "
                  "some kernels cannot run",
                  (abi::kSharedArenaBytes - abi::kLinkedSharedOffset) / 1024);
  Registered &registered = *(modules[&code] = inOrder.insert(inOrder.end(), {module, {}}));
  const auto name = [&](const void *handle, const Meaning &meaning) {
    meanings[handle].push_back(meaning);
    registered.handles.push_back(handle);
  };

  std::unordered_map<std::string_view, Meaning> definitions;
  for (Function &function : module->functions) {
    const Meaning meaning = definitions[function.kernel.name] = {module.get(), function.kernel.name,
                                                                 &function.original, nullptr};
    name(&function, meaning);
    name(reinterpret_cast<const void *>(function.kernel.entry), meaning);
  }
  for (const abi::Variable &variable : module->variables()) {
    definitions[variable.name] = {module.get(), variable.name, nullptr, &variable};
    if (variableUsers[variable.address]++ == 0) {
      addAllocation(rangeOf(variable, module->device));
      module->lookAfter(variable);
    }
  }
  if (!module->original)
    byName.insert(definitions.begin(), definitions.end());
  for (const abi::Symbol &handle : handles) {
    const Meaning &meaning =
        definitions.try_emplace(handle.name, Meaning{module.get(), handle.name, nullptr, nullptr})
            .first->second;
    name(handle.address, meaning);
    if (meaning.function)
      meaning.function->hostAddress = handle.address;
  }
}

void Registry::remove(const abi::Module &code) {
  const std::lock_guard lock(mutex);
  const auto found = modules.find(&code);
  if (found == modules.end())
    return;
  Module &module = *found->second->module;
  for (std::atomic<Module *> &instance : module.instances)
    if (const Module *serving = instance.exchange(&module); serving && serving != &module)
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
    auto &all = meanings.at(handle);
    all.erase(std::ranges::find(all, &module, &Meaning::module));
    if (all.empty())
      meanings.erase(handle);
  }
  const auto forget = [&](std::string_view name) {
    for (auto [meaning, end] = byName.equal_range(name); meaning != end;)
      meaning = meaning->second.module == &module ? byName.erase(meaning) : std::next(meaning);
  };
  for (const Function &function : module.functions)
    forget(function.kernel.name);
  for (const abi::Variable &variable : module.variables()) {
    forget(variable.name);
    if (--variableUsers[variable.address] == 0) {
      variableUsers.erase(variable.address);
      removeAllocation(variable.address, Origin::Variable);
    }
  }
  if (code.linkedSharedCount && --linkedSharedUsers == 0)
    linkedSharedEnd = abi::kLinkedSharedOffset;
}

Meaning Registry::find(const void *handle) {
  const std::lock_guard lock(mutex);
  const auto found = meanings.find(handle);
  if (found == meanings.end())
    return {};
  for (const Meaning &meaning : found->second)
    if (meaning.isDefinition())
      return meaning;
  const auto elsewhere = byName.find(found->second.front().name);
  return elsewhere == byName.end() ? Meaning{} : elsewhere->second;
}

std::shared_ptr<Module> Registry::moduleOf(const abi::Module &code) {
  const std::lock_guard lock(mutex);
  const auto found = modules.find(&code);
  return found == modules.end() ? nullptr : found->second->module;
}

void Registry::forEach(const std::function<void(Module &)> &visit) {
  const std::lock_guard lock(mutex);
  for (const Registered &registered : inOrder)
    visit(*registered.module);
}

} // namespace

Function *Function::find(const void *handle) { return immortal<Registry>().find(handle).function; }

const abi::Variable *findVariable(const void *handle) {
  const Meaning meaning = immortal<Registry>().find(handle);
  return meaning.variable ? &meaning.module->onCurrentDevice(*meaning.variable) : nullptr;
}

void registerModule(const std::shared_ptr<Module> &module) { immortal<Registry>().add(module, {}); }

std::shared_ptr<Module> findModule(const abi::Module &code) {
  return immortal<Registry>().moduleOf(code);
}

void forEachModule(const std::function<void(Module &)> &visit) {
  immortal<Registry>().forEach(visit);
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
  immortal<Registry>().add(std::make_shared<Module>(*module), {handles, handleCount});
  if (processState == ProcessState::Ready)
    watchForExit();
}

void __cucc_unregister_module(const abi::Module *module) {
  // At exit the code stays mapped, static destructors may still use it, and a kernel may never end.
  if (isExiting() || processState == ProcessState::Forked)
    return;
  waitForAll(BusyQueues::ends());
  immortal<Registry>().remove(*module);
}
