#include "runtime-cpu/module/LoadedModule.h"

#include "cucc/abi/toolkit.h"
#include "runtime-cpu/jit/Jit.h"

#include <cstdlib>

namespace cucc::runtime {

using LoadedModules = Handles<LoadedModule, CUmod_st *>;

/// Guards every Module::handles.
static std::mutex handleMutex;

void requirePtx(std::string_view text) {
  // These are the signatures of an ELF file and of a fat binary.
  require(!text.starts_with("\177ELF") && !text.starts_with("\x50\xed\x55\xba"),
          cudaErrorNoKernelImageForDevice,
          "the image holds a GPU's machine code, but only PTX can run on a CPU");
  constexpr std::string_view kDirective = ".version";
  const size_t start = text.find(kDirective);
  require(start != std::string_view::npos, cudaErrorInvalidKernelImage,
          "the image is not PTX, as it has no .version directive");
  require(text.size() <= LoadedModule::kMostTextBytes, cudaErrorInvalidKernelImage,
          "a PTX module may be at most 256 MiB");
  const std::string version(text.substr(start + kDirective.size(), 16));
  require(strtol(version.c_str(), nullptr, 10) <= abi::kNewestPtxMajor,
          cudaErrorUnsupportedPtxVersion, "the PTX's version is newer than cucc supports");
}

std::string compilePtxImage(std::string_view text, std::string &log) {
  requirePtx(text);
  Compiled compiled = compilePtx(text);
  if (compiled.succeeded)
    return std::move(compiled.data);
  log = compiled.data;
  refuse(cudaErrorInvalidPtx, "the PTX cannot be compiled, and the error log buffer says why");
}

LoadedModule::LoadedModule(std::shared_ptr<Module> registered, std::shared_ptr<PtxModule> loaded,
                           Context *context)
    : module(std::move(registered)), context(context), ptx(std::move(loaded)) {
  for (Function &function : module->functions)
    kernels[function.kernel.name] = &function;
  for (const abi::Variable &variable : module->variables())
    variables[variable.name] = &variable;
  if (ptx)
    for (const jit::DeferredKernel &kernel : ptx->deferred())
      deferred[kernel.name] = &kernel;
}

CUmod_st *LoadedModule::load(std::string_view image, std::string_view text, Context *context) {
  const auto ptx = std::make_shared<PtxModule>(image, text, context);
  return ptx->module->handles[context] =
             LoadedModules::add(std::make_shared<LoadedModule>(ptx->module, ptx, context));
}

CUmod_st *LoadedModule::handleOf(Module &module, Context *context) {
  const std::lock_guard lock(handleMutex);
  CUmod_st *&handle = module.handles[context];
  if (LoadedModules::find(handle))
    return handle;
  // A library's module in a context has the library's deferred kernels too.
  const auto library = module.handles.find(nullptr);
  const auto *owner =
      library == module.handles.end() ? nullptr : LoadedModules::find(library->second);
  return handle = LoadedModules::add(std::make_shared<LoadedModule>(
             module.shared_from_this(), owner ? (*owner)->ptx : nullptr, context));
}

LoadedModule &LoadedModule::fromHandle(CUmod_st *handle) {
  LoadedModule &found = LoadedModules::get(handle);
  require(found.module->isLoaded, cudaErrorInvalidResourceHandle,
          "the library that held the module has been closed");
  return found;
}

void LoadedModule::unload(CUmod_st *handle) {
  const std::shared_ptr<LoadedModule> removed = LoadedModules::remove(handle);
  const std::lock_guard lock(handleMutex);
  for (const auto &[context, other] : removed->module->handles)
    if (LoadedModules::find(other))
      LoadedModules::remove(other);
}

void LoadedModule::unloadAllOf(const Context &context) {
  LoadedModules::removeIf([&](const LoadedModule &module) { return module.context == &context; });
}

template <class Table> static auto &findNamed(const Table &table, const char *name) {
  require(name && *name, "the name must not be null or empty");
  const auto found = table.find(name);
  require(found != table.end(), cudaErrorSymbolNotFound,
          "the module has no kernel or variable of that name");
  return *found->second;
}

Function &LoadedModule::kernel(const char *name) const {
  return name && deferred.contains(name) ? ptx->load(*deferred.at(name)) : findNamed(kernels, name);
}

std::vector<const char *> LoadedModule::kernelNames() const {
  std::vector<const char *> names;
  for (const Function &function : module->functions)
    names.push_back(function.kernel.name);
  if (ptx)
    for (const jit::DeferredKernel &kernel : ptx->deferred())
      names.push_back(kernel.name);
  return names;
}

const abi::Variable &LoadedModule::variable(const char *name) const {
  return module->copyOf(findNamed(variables, name), context);
}

} // namespace cucc::runtime
