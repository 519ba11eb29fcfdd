// Fuzzes the driver API's linker and loader, and so the JIT, with PTX, objects and archives.
#include "codegen/ptx/WholeModule.h"

#include <cuda.h>

extern "C" int LLVMFuzzerTestOneInput(char *data, size_t bytes) {
  const llvm::StringRef input(data, bytes);
  // The JIT gives no coverage, so this steers the search.
  llvm::LLVMContext context;
  llvm::consumeError(cucc::ptx::translateModule(input, context).takeError());

  CUcontext primary;
  CUlinkState link;
  char log[256];
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, reinterpret_cast<void *>(sizeof log)}, *image;
  if (cuInit(0) || cuDevicePrimaryCtxRetain(&primary, 0) || cuCtxSetCurrent(primary) ||
      cuLinkCreate(2, options, values, &link))
    abort();
  const CUjitInputType type = input.starts_with("\177ELF")   ? CU_JIT_INPUT_OBJECT
                              : input.starts_with("!<arch>") ? CU_JIT_INPUT_LIBRARY
                                                             : CU_JIT_INPUT_PTX;
  if (CUmodule module; !cuLinkAddData(link, type, data, bytes, nullptr, 0, nullptr, nullptr) &&
                       !cuLinkComplete(link, &image, nullptr) && !cuModuleLoadData(&module, image))
    cuModuleUnload(module);
  cuLinkDestroy(link);
  return 0;
}
