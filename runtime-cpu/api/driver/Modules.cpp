// Device code that is loaded and linked while the program runs. Every image is PTX text: cucc's
// -cubin and -fatbin files are, and the linker's output is its inputs one after another, with
// objects as comments.
#include "runtime-cpu/api/driver/Forward.h"

#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/module/Launch.h"
#include "runtime-cpu/module/LoadedModule.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>

using namespace cucc;
using namespace cucc::runtime;

namespace {

/// The options through which a compilation answers. The others tune a GPU's code.
class JitOptions {
public:
  JitOptions(unsigned count, const CUjit_option *options, void **values) {
    for (const CUjit_option &option : spanOf(options, count)) {
      require(values && option < CU_JIT_NUM_OPTIONS);
      slots[option] = values++;
    }
    if (void **bytes = slots[CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES])
      errorLogBytes = unsigned(uintptr_t(*bytes));
    if (void **bytes = slots[CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES])
      writeLog(CU_JIT_INFO_LOG_BUFFER, unsigned(uintptr_t(*bytes)), "");
    writeLog(CU_JIT_ERROR_LOG_BUFFER, errorLogBytes, "");
  }
  JitOptions() = default;

  std::string compile(std::string_view text) const {
    const auto start = std::chrono::steady_clock::now();
    std::string log;
    try {
      std::string image = compilePtxImage(text, log);
      const std::chrono::duration<float, std::milli> time =
          std::chrono::steady_clock::now() - start;
      if (void **slot = slots[CU_JIT_WALL_TIME])
        *reinterpret_cast<float *>(slot) = time.count();
      return image;
    } catch (const Refusal &) {
      explain("cannot load PTX", log);
      throw;
    }
  }

  /// Writes to the error log or, without one, to stderr.
  void explain(const char *what, const std::string &log) const {
    if (!writeLog(CU_JIT_ERROR_LOG_BUFFER, errorLogBytes, log) && !log.empty())
      report("%s: %s", what, log.c_str());
  }

private:
  /// The option after a buffer is its size, and is given back as the length of the text.
  bool writeLog(CUjit_option buffer, size_t capacity, const std::string &text) const {
    if (!slots[buffer] || !*slots[buffer] || !capacity)
      return false;
    snprintf(static_cast<char *>(*slots[buffer]), capacity, "%s", text.c_str());
    *slots[buffer + 1] = reinterpret_cast<void *>(std::min(text.size(), capacity - 1));
    return true;
  }

  std::array<void **, CU_JIT_NUM_OPTIONS> slots{};
  size_t errorLogBytes = 0;
};

std::string readFile(const char *path) {
  std::ifstream file(&deref(path), std::ios::binary);
  require(file.is_open(), cudaErrorFileNotFound);
  // A device or a pipe has no size to ask for.
  std::string text;
  for (char piece[64 * kKiB]; file.read(piece, sizeof piece).gcount();) {
    text.append(piece, file.gcount());
    require(text.size() <= LoadedModule::kMostTextBytes, cudaErrorInvalidKernelImage);
  }
  return text;
}

std::string_view textOf(const void *image) { return &deref(static_cast<const char *>(image)); }

// Modules and libraries. A library is a module that belongs to no context.

void load(CUmodule *handle, std::string_view text, const JitOptions &options,
          const Context *context) {
  require(handle);
  *handle = LoadedModule::load(options.compile(text), context);
}

void loadWithOptions(CUmodule *module, const void *image, unsigned count, CUjit_option *options,
                     void **values) {
  load(module, textOf(image), {count, options, values}, &Caller::self().usableContext());
}
void loadData(CUmodule *module, const void *image) {
  loadWithOptions(module, image, 0, nullptr, nullptr);
}
void loadFile(CUmodule *module, const char *path) { loadData(module, readFile(path).c_str()); }

void loadLibrary(CUmodule *library, const void *image, CUjit_option *options, void **values,
                 unsigned count, CUlibraryOption *, void **, unsigned) {
  load(library, textOf(image), {count, options, values}, nullptr);
}
void loadLibraryFile(CUmodule *library, const char *path, CUjit_option *options, void **values,
                     unsigned count, CUlibraryOption *, void **, unsigned) {
  load(library, textOf(readFile(path).c_str()), {count, options, values}, nullptr);
}

void moduleOfLibrary(CUmodule *module, CUmodule library) {
  LoadedModule::fromHandle(library);
  deref(module) = library;
}

void getFunction(Function **function, CUmodule module, const char *name) {
  deref(function) = &LoadedModule::fromHandle(module).kernel(name);
}

void countFunctions(unsigned *count, CUmodule module) {
  deref(count) = LoadedModule::fromHandle(module).module->functions.size();
}

void listFunctions(Function **functions, unsigned count, CUmodule module) {
  std::deque<Function> &all = LoadedModule::fromHandle(module).module->functions;
  for (size_t i = 0; i < std::min(spanOf(functions, count).size(), all.size()); ++i)
    functions[i] = &all[i];
}

void getGlobal(void **address, size_t *bytes, CUmodule module, const char *name) {
  const abi::Variable &variable = LoadedModule::fromHandle(module).variable(name);
  storeIfWanted(address, variable.address);
  storeIfWanted(bytes, variable.bytes);
}

void getManaged(void **address, size_t *bytes, CUmodule library, const char *name) {
  require(LoadedModule::fromHandle(library).variable(name).kind == cucc::abi::kManagedVariable,
          cudaErrorSymbolNotFound);
  getGlobal(address, bytes, library, name);
}

void getOwner(CUmodule *module, const void *function) {
  deref(module) = LoadedModule::holding(requireFunction(function));
}

void getLoadingMode(CUmoduleLoadingMode *mode) { deref(mode) = CU_MODULE_EAGER_LOADING; }

// The linker

struct Link {
  JitOptions options;
  /// An empty unit, so that it is PTX whatever is added. A form feed makes the lines of a
  /// diagnostic count from the start of the next input.
  std::string text = ".version 7.0\n\f";
};
using Links = Handles<Link, CUlinkState>;

void createLink(unsigned count, CUjit_option *options, void **values, CUlinkState *link) {
  require(link);
  *link = Links::add(std::make_shared<Link>(JitOptions(count, options, values)));
}

void addData(CUlinkState handle, CUjitInputType type, const char *data, size_t bytes,
             const char *name, unsigned, CUjit_option *, void **) {
  Link &link = Links::get(handle);
  require(data && static_cast<unsigned>(type) < CU_JIT_NUM_INPUT_TYPES);
  require(type != CU_JIT_INPUT_NVVM, cudaErrorNotSupported);
  if (type <= CU_JIT_INPUT_FATBINARY) {
    const std::string_view text(data, strnlen(data, bytes));
    requirePtx(text);
    link.text += text;
  } else {
    require(bytes <= LoadedModule::kMostTextBytes, cudaErrorInvalidKernelImage);
    const auto [succeeded, text] = readObjects({data, bytes});
    if (!succeeded)
      link.options.explain("cannot link",
                           std::string(name ? name : "an input") + ": error: " + text);
    require(succeeded, cudaErrorInvalidKernelImage);
    link.text += text;
  }
  link.text += "\n\f";
}

void addFile(CUlinkState link, CUjitInputType type, const char *path, unsigned count,
             CUjit_option *options, void **values) {
  const std::string data = readFile(path);
  addData(link, type, data.data(), data.size(), path, count, options, values);
}

void completeLink(CUlinkState handle, void **image, size_t *bytes) {
  Link &link = Links::get(handle);
  link.options.compile(link.text);
  storeIfWanted(image, link.text.data());
  storeIfWanted(bytes, link.text.size() + 1);
}

void destroyLink(CUlinkState link) { Links::remove(link); }

} // namespace

CUCC_DRIVER(cuModuleLoad, 2000, loadFile)
CUCC_DRIVER(cuModuleLoadData, 2000, loadData)
CUCC_DRIVER(cuModuleLoadDataEx, 2010, loadWithOptions)
CUCC_DRIVER(cuModuleLoadFatBinary, 2000, loadData)
CUCC_DRIVER(cuModuleUnload, 2000, LoadedModule::unload)
CUCC_DRIVER(cuModuleGetFunction, 2000, getFunction)
CUCC_DRIVER(cuModuleGetFunctionCount, 12040, countFunctions)
CUCC_DRIVER(cuModuleEnumerateFunctions, 12040, listFunctions)
CUCC_DRIVER(cuModuleGetGlobal, 3020, getGlobal)
CUCC_DRIVER(cuModuleGetLoadingMode, 11070, getLoadingMode)
CUCC_DRIVER(cuFuncGetModule, 11000, getOwner)

CUCC_DRIVER(cuLibraryLoadData, 12000, loadLibrary)
CUCC_DRIVER(cuLibraryLoadFromFile, 12000, loadLibraryFile)
CUCC_DRIVER(cuLibraryUnload, 12000, LoadedModule::unload)
CUCC_DRIVER(cuLibraryGetModule, 12000, moduleOfLibrary)
CUCC_DRIVER(cuLibraryGetKernel, 12000, getFunction)
CUCC_DRIVER(cuLibraryGetKernelCount, 12040, countFunctions)
CUCC_DRIVER(cuLibraryEnumerateKernels, 12040, listFunctions)
CUCC_DRIVER(cuLibraryGetGlobal, 12000, getGlobal)
CUCC_DRIVER(cuLibraryGetManaged, 12000, getManaged)
CUCC_DRIVER(cuKernelGetLibrary, 12050, getOwner)

CUCC_RUNTIME(cudaLibraryLoadData, loadLibrary)
CUCC_RUNTIME(cudaLibraryLoadFromFile, loadLibraryFile)
CUCC_RUNTIME(cudaLibraryUnload, LoadedModule::unload)
CUCC_RUNTIME(cudaLibraryGetKernel, getFunction)
CUCC_RUNTIME(cudaLibraryGetKernelCount, countFunctions)
CUCC_RUNTIME(cudaLibraryEnumerateKernels, listFunctions)
CUCC_RUNTIME(cudaLibraryGetGlobal, getGlobal)
CUCC_RUNTIME(cudaLibraryGetManaged, getManaged)

CUCC_DRIVER(cuLinkCreate, 6050, createLink)
CUCC_DRIVER(cuLinkAddData, 6050, addData)
CUCC_DRIVER(cuLinkAddFile, 6050, addFile)
CUCC_DRIVER(cuLinkComplete, 5050, completeLink)
CUCC_DRIVER(cuLinkDestroy, 5050, destroyLink)
