// Device code that is loaded and linked while the program runs. Every image is PTX text, including
// cucc's -cubin and -fatbin files. The linker's output is the concatenation of its inputs, with
// object files embedded as comments.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/module/LoadedModule.h"

#include <chrono>
#include <fstream>

using namespace cucc;
using namespace cucc::runtime;

template <> inline constexpr auto cucc::runtime::kFinder<LoadedModule> = LoadedModule::fromHandle;

namespace {

const char *textOf(const void *image) {
  return &deref(static_cast<const char *>(image), "the image must not be null");
}

/// Handles the options through which a compilation reports its logs and its time. The other options
/// tune a GPU's code, and are ignored.
class JitOptions {
public:
  JitOptions(unsigned count, const CUjit_option *options, void **values) {
    for (const CUjit_option &option : spanOf(options, count)) {
      require(values, "the options' values must not be null");
      requireBetween(option, 0, CU_JIT_NUM_OPTIONS - 1, "JIT option");
      slots[option] = values++;
    }
    if (void **bytes = slots[CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES])
      errorLogBytes = unsigned(uintptr_t(*bytes));
    if (void **bytes = slots[CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES])
      writeLog(CU_JIT_INFO_LOG_BUFFER, unsigned(uintptr_t(*bytes)), "");
    writeLog(CU_JIT_ERROR_LOG_BUFFER, errorLogBytes, "");
  }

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

  CUmodule load(const void *image, Context *context) const {
    const std::string_view text = textOf(image);
    return LoadedModule::load(compile(text), text, context);
  }

  /// Writes to the error log or, without one, to stderr.
  void explain(const char *what, const std::string &log) const {
    if (!writeLog(CU_JIT_ERROR_LOG_BUFFER, errorLogBytes, log) && !log.empty())
      report("%s: %s", what, log.c_str());
  }

private:
  /// Writes `text` to a log buffer, or returns false if the program gave none. The option numbered
  /// `buffer + 1` holds the buffer's size, and receives the length of the text.
  bool writeLog(CUjit_option buffer, size_t capacity, const std::string &text) const {
    if (!slots[buffer] || !*slots[buffer] || !capacity)
      return false;
    snprintf(static_cast<char *>(*slots[buffer]), capacity, "%s", text.c_str());
    *slots[buffer + 1] = reinterpret_cast<void *>(std::min(text.size(), capacity - 1));
    return true;
  }

  /// For each option, the address of its value in the program's array, or null if it was not given.
  std::array<void **, CU_JIT_NUM_OPTIONS> slots{};
  size_t errorLogBytes = 0;
};

std::string readFile(const char *path) {
  std::ifstream file(&deref(path, "the path must not be null"), std::ios::binary);
  require(file.is_open(), cudaErrorFileNotFound, "the file cannot be opened");
  // The file may be a pipe or a device, which has no size and may have no end.
  std::string text;
  for (char piece[64 * kKiB]; file.read(piece, sizeof piece).gcount();) {
    text.append(piece, file.gcount());
    require(text.size() <= LoadedModule::kMostTextBytes, cudaErrorInvalidKernelImage,
            "the file is larger than 256 MiB");
  }
  return text;
}

// Modules and libraries. A library is a module that belongs to no context.

void loadModule(Context &context, CUmodule &module, const void *image, unsigned count,
                CUjit_option *options, void **values) {
  module = JitOptions(count, options, values).load(image, &context);
}

void loadModuleFile(Context &context, CUmodule &module, const char *path) {
  loadModule(context, module, readFile(path).c_str(), 0, nullptr, nullptr);
}

void loadLibrary(CUmodule &library, const void *image, CUjit_option *options, void **values,
                 unsigned count, CUlibraryOption *, void **, unsigned) {
  library = JitOptions(count, options, values).load(image, nullptr);
}

void loadLibraryFile(CUmodule &library, const char *path, CUjit_option *options, void **values,
                     unsigned count, CUlibraryOption *, void **, unsigned) {
  loadLibrary(library, readFile(path).c_str(), options, values, count, nullptr, nullptr, 0);
}

void unloadModule(CUmodule module) {
  require(LoadedModule::fromHandle(module).module->belongsToContext, cudaErrorNotPermitted,
          "the module belongs to a library or to the program");
  LoadedModule::unload(module);
}

void moduleOfLibrary(Context &context, CUmodule &module, const LoadedModule &library) {
  module = LoadedModule::handleOf(*library.module, &context);
}

/// Returns a module's CUfunction, or a library's CUkernel.
const void *handleOf(Function &function, const LoadedModule &loaded) {
  return loaded.context ? function.handleIn(*loaded.context) : &function;
}

void getFunction(const void *&function, const LoadedModule &loaded, const char *name) {
  function = handleOf(loaded.kernel(name), loaded);
}
void countFunctions(unsigned &count, const LoadedModule &loaded) {
  count = loaded.kernelNames().size();
}

void listFunctions(const void **functions, unsigned count, const LoadedModule &loaded) {
  const std::vector<const char *> all = loaded.kernelNames();
  const std::span listed = spanOf(functions, count);
  for (size_t i = 0; i < std::min(listed.size(), all.size()); ++i)
    listed[i] = handleOf(loaded.kernel(all[i]), loaded);
}

void getGlobal(void **address, size_t *bytes, const LoadedModule &loaded, const char *name) {
  require(address || bytes, "the call must ask for the address or the size");
  const abi::Variable &variable = loaded.variable(name);
  storeIfWanted(address, variable.address);
  storeIfWanted(bytes, variable.bytes);
}

void getManaged(void **address, size_t *bytes, const LoadedModule &loaded, const char *name) {
  require(loaded.variable(name).kind == abi::kManagedVariable, cudaErrorSymbolNotFound,
          "the variable is not managed");
  getGlobal(address, bytes, loaded, name);
}

void getOwner(CUmodule &module, KernelHandle kernel) {
  module = LoadedModule::handleOf(*kernel.function->module.whole, kernel.context);
}
void getLoadingMode(CUmoduleLoadingMode &mode) { mode = CU_MODULE_EAGER_LOADING; }

// The linker

struct Link {
  JitOptions options;
  /// The concatenated inputs. The text starts with an empty unit, so that it is valid PTX whatever
  /// is added. A form feed before each input restarts the line numbers in diagnostics.
  std::string text = ".version 7.0\n\f";
};
using Links = Handles<Link, CUlinkState>;

void createLink(unsigned count, CUjit_option *options, void **values, CUlinkState &link) {
  link = Links::add(std::make_shared<Link>(JitOptions(count, options, values)));
}

void addData(CUlinkState handle, CUjitInputType type, const void *data, size_t bytes,
             const char *name, unsigned, CUjit_option *, void **) {
  Link &link = Links::get(handle);
  const std::string_view input(textOf(data), bytes);
  requireBetween(type, 0, CU_JIT_NUM_INPUT_TYPES - 1, "type of input");
  require(type != CU_JIT_INPUT_NVVM, cudaErrorNotSupported, "NVVM IR is not supported");
  if (type <= CU_JIT_INPUT_FATBINARY) {
    const std::string_view text = input.substr(0, input.find('\0'));
    requirePtx(text);
    link.text += text;
  } else {
    require(bytes <= LoadedModule::kMostTextBytes, cudaErrorInvalidKernelImage,
            "the input is larger than 256 MiB");
    const Compiled objects = readObjects(input);
    if (!objects.succeeded)
      link.options.explain("cannot link",
                           std::string(name ? name : "an input") + ": error: " + objects.data);
    require(objects.succeeded, cudaErrorInvalidKernelImage,
            "the input is not an object or a library that cucc built");
    link.text += objects.data;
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

CUCC_DRIVER(cuModuleLoad, 2000, loadModuleFile)
CUCC_DRIVER(cuModuleLoadData, 2000, loadModule, 0U, nullptr, nullptr)
CUCC_DRIVER(cuModuleLoadDataEx, 2010, loadModule)
CUCC_DRIVER(cuModuleLoadFatBinary, 2000, loadModule, 0U, nullptr, nullptr)
CUCC_DRIVER(cuModuleUnload, 2000, unloadModule)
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

CUCC_RUNTIME_IN_CONTEXT(cudaLibraryLoadData, loadLibrary)
CUCC_RUNTIME_IN_CONTEXT(cudaLibraryLoadFromFile, loadLibraryFile)
CUCC_RUNTIME_IN_CONTEXT(cudaLibraryUnload, LoadedModule::unload)
CUCC_RUNTIME_IN_CONTEXT(cudaLibraryGetKernel, getFunction)
CUCC_RUNTIME_IN_CONTEXT(cudaLibraryGetKernelCount, countFunctions)
CUCC_RUNTIME_IN_CONTEXT(cudaLibraryEnumerateKernels, listFunctions)
CUCC_RUNTIME_IN_CONTEXT(cudaLibraryGetGlobal, getGlobal)
CUCC_RUNTIME_IN_CONTEXT(cudaLibraryGetManaged, getManaged)

CUCC_DRIVER(cuLinkCreate, 6050, createLink)
CUCC_UNVERSIONED(cuLinkCreate, 5050)
CUCC_DRIVER(cuLinkAddData, 6050, addData)
CUCC_UNVERSIONED(cuLinkAddData, 5050)
CUCC_DRIVER(cuLinkAddFile, 6050, addFile)
CUCC_UNVERSIONED(cuLinkAddFile, 5050)
CUCC_DRIVER(cuLinkComplete, 5050, completeLink)
CUCC_DRIVER(cuLinkDestroy, 5050, destroyLink)
