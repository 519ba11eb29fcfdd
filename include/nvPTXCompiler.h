// The PTX compiler library. A compiled program is the checked PTX, which cucc's driver API loads.
#ifndef nvPTXCompiler_INCLUDED
#define nvPTXCompiler_INCLUDED

#include <stdlib.h>

typedef struct nvPTXCompiler *nvPTXCompilerHandle;

typedef enum {
  NVPTXCOMPILE_SUCCESS,
  NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE,
  NVPTXCOMPILE_ERROR_INVALID_INPUT,
  NVPTXCOMPILE_ERROR_COMPILATION_FAILURE,
  NVPTXCOMPILE_ERROR_INTERNAL,
  NVPTXCOMPILE_ERROR_OUT_OF_MEMORY,
  NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE,
  NVPTXCOMPILE_ERROR_UNSUPPORTED_PTX_VERSION,
  NVPTXCOMPILE_ERROR_UNSUPPORTED_DEVSIDE_SYNC,
  NVPTXCOMPILE_ERROR_CANCELLED
} nvPTXCompileResult;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

nvPTXCompileResult nvPTXCompilerGetVersion(unsigned *major, unsigned *minor);
nvPTXCompileResult nvPTXCompilerCreate(nvPTXCompilerHandle *compiler, size_t bytes,
                                       const char *ptx);
nvPTXCompileResult nvPTXCompilerDestroy(nvPTXCompilerHandle *compiler);
/// The options that tune a GPU's code have no effect.
nvPTXCompileResult nvPTXCompilerCompile(nvPTXCompilerHandle compiler, int optionCount,
                                        const char *const *options);
/// A compilation is cancelled if `callback(payload, NULL)` returns nonzero.
nvPTXCompileResult nvPTXCompilerSetFlowCallback(nvPTXCompilerHandle compiler,
                                                int (*callback)(void *, void *), void *payload);

nvPTXCompileResult nvPTXCompilerGetCompiledProgramSize(nvPTXCompilerHandle compiler, size_t *bytes);
nvPTXCompileResult nvPTXCompilerGetCompiledProgram(nvPTXCompilerHandle compiler, void *image);
/// The size of a log leaves out the null character that ends it.
nvPTXCompileResult nvPTXCompilerGetErrorLogSize(nvPTXCompilerHandle compiler, size_t *bytes);
nvPTXCompileResult nvPTXCompilerGetErrorLog(nvPTXCompilerHandle compiler, char *log);
/// Always empty.
nvPTXCompileResult nvPTXCompilerGetInfoLogSize(nvPTXCompilerHandle compiler, size_t *bytes);
nvPTXCompileResult nvPTXCompilerGetInfoLog(nvPTXCompilerHandle compiler, char *log);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
