// NVRTC: compiles CUDA to PTX while a program runs.
#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

/// X(name), in the order of their values.
#define CUCC_NVRTC_RESULTS(X)                                                                      \
  X(NVRTC_SUCCESS)                                                                                 \
  X(NVRTC_ERROR_OUT_OF_MEMORY)                                                                     \
  X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)                                                          \
  X(NVRTC_ERROR_INVALID_INPUT)                                                                     \
  X(NVRTC_ERROR_INVALID_PROGRAM)                                                                   \
  X(NVRTC_ERROR_INVALID_OPTION)                                                                    \
  X(NVRTC_ERROR_COMPILATION)                                                                       \
  X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)                                                         \
  X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION)                                             \
  X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)                                               \
  X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)                                                         \
  X(NVRTC_ERROR_INTERNAL_ERROR)                                                                    \
  X(NVRTC_ERROR_TIME_FILE_WRITE_FAILED)                                                            \
  X(NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED)                                                           \
  X(NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED)                                                         \
  X(NVRTC_ERROR_PCH_CREATE)                                                                        \
  X(NVRTC_ERROR_CANCELLED)                                                                         \
  X(NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED)

#define CUCC_ENUMERATOR(name) name,
typedef enum { CUCC_NVRTC_RESULTS(CUCC_ENUMERATOR) } nvrtcResult;
#undef CUCC_ENUMERATOR

typedef struct _nvrtcProgram *nvrtcProgram;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *architectures);

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
/// `callback` is asked once, before compilation starts, whether to cancel it.
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name);

// A size counts the terminating zero.
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *bytes);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *bytes);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *ptx);
/// Empty unless the program was compiled for an sm_ architecture.
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *bytes);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *cubin);
/// Empty without -dlto or -gen-opt-lto, and otherwise relocatable PTX.
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *bytes);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *ir);
/// Always empty, since -optix-ir is refused.
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *bytes);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *ir);

/// A program's own headers are never precompiled.
nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program);
nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *bytes);
nvrtcResult nvrtcGetPCHHeapSize(size_t *bytes);
nvrtcResult nvrtcSetPCHHeapSize(size_t bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
  char *text = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  if (!text)
    return NVRTC_ERROR_INTERNAL_ERROR;
  *name = text;
  free(text);
  return NVRTC_SUCCESS;
}

template <class T> struct cuccTypeName {};

/// typeid would drop T's own qualifiers, but keeps those of a template argument.
template <class T> nvrtcResult nvrtcGetTypeName(std::string *name) {
  nvrtcResult result = nvrtcGetTypeName(typeid(cuccTypeName<T>), name);
  if (result == NVRTC_SUCCESS) {
    name->erase(0, name->find('<') + 1);
    name->erase(name->find_last_not_of(' ', name->size() - 2) + 1);
  }
  return result;
}
#endif

#endif
