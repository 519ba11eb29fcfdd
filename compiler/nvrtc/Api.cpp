// NVRTC's entry points.
#include "compiler/nvrtc/Build.h"
#include "cucc/abi/device.h"
#include "cucc/abi/toolkit.h"

#include <nvrtc.h>

#include <algorithm>
#include <atomic>
#include <utility>

struct _nvrtcProgram {
  cucc::nvrtc::Sources sources;
  std::optional<cucc::nvrtc::BuildResult> built;
  bool hasCubin = false, hasLtoIr = false;
  int (*wantsToCancel)(void *, void *) = nullptr;
  void *payload = nullptr;

  std::optional<std::string> log() const { return built ? built->log : ""; }
  std::optional<std::string> ptx() const { return built ? built->ptx.value_or("") : ""; }
  std::optional<std::string> cubin() const { return hasCubin ? built->ptx : std::nullopt; }
  std::optional<std::string> ltoIr() const { return hasLtoIr ? built->ptx : std::nullopt; }
  std::optional<std::string> nothing() const { return std::nullopt; }
};

namespace {

/// The size of the heap for precompiled headers. Programs can set and get it, but it has no effect,
/// because no header is ever precompiled for them.
std::atomic<size_t> pchHeapBytes = size_t(256) << 20;

using Output = std::optional<std::string> (_nvrtcProgram::*)() const;

/// Checks the program and the arguments, runs `work`, and turns any exception into a result.
template <class Work> nvrtcResult entry(nvrtcProgram program, bool hasArguments, Work work) {
  if (!program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!hasArguments)
    return NVRTC_ERROR_INVALID_INPUT;
  try {
    return work();
  } catch (const std::bad_alloc &) {
    return NVRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception &error) {
    program->built = {{}, std::string("nvrtc: error: ") + error.what() + "\n", {}};
    return NVRTC_ERROR_INTERNAL_ERROR;
  }
}

nvrtcResult sizeOf(nvrtcProgram program, Output output, size_t *bytes) {
  return entry(program, bytes, [&] {
    std::optional<std::string> text = (program->*output)();
    *bytes = text ? text->size() + 1 : 0;
    return NVRTC_SUCCESS;
  });
}

nvrtcResult copyOut(nvrtcProgram program, Output output, char *to) {
  return entry(program, to, [&] {
    if (std::optional<std::string> text = (program->*output)())
      std::copy_n(text->c_str(), text->size() + 1, to);
    return NVRTC_SUCCESS;
  });
}

template <class T> nvrtcResult answer(T *to, std::type_identity_t<T> value) {
  if (!to)
    return NVRTC_ERROR_INVALID_INPUT;
  *to = value;
  return NVRTC_SUCCESS;
}

bool isValidArray(int count, const char *const *words) {
  return count == 0 ||
         (count > 0 && words && std::find(words, words + count, nullptr) == words + count);
}

} // namespace

const char *nvrtcGetErrorString(nvrtcResult result) {
#define NAME(name) #name,
  static constexpr const char *kNames[] = {CUCC_NVRTC_RESULTS(NAME)};
#undef NAME
  return size_t(result) < std::size(kNames) ? kNames[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
  if (!major || !minor)
    return NVRTC_ERROR_INVALID_INPUT;
  *major = cucc::abi::kCudaMajor;
  *minor = cucc::abi::kCudaMinor;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
  return answer(count, std::size(cucc::abi::kCapabilities));
}

nvrtcResult nvrtcGetSupportedArchs(int *architectures) {
  if (!architectures)
    return NVRTC_ERROR_INVALID_INPUT;
  std::ranges::copy(cucc::abi::kCapabilities, architectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames) {
  if (!program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  _nvrtcProgram created;
  const bool hasHeaders =
      isValidArray(headerCount, headers) && isValidArray(headerCount, headerNames);
  return entry(&created, source && hasHeaders, [&] {
    created.sources.name = name && *name ? name : "default_program";
    created.sources.text = source;
    for (int i = 0; i < headerCount; ++i)
      created.sources.headers.emplace(headerNames[i], headers[i]);
    *program = new _nvrtcProgram(std::move(created));
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
  if (!program || !*program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  delete std::exchange(*program, nullptr);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
  return entry(program, expression, [&] {
    if (program->built)
      return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    program->sources.nameExpressions.emplace_back(expression);
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *words) {
  return entry(program, isValidArray(optionCount, words), [&] {
    cucc::nvrtc::Options options = cucc::nvrtc::readOptions({words, size_t(optionCount)});
    program->hasCubin = program->hasLtoIr = false;
    if (!options.isValid) {
      program->built = {{}, options.log, {}};
      return NVRTC_ERROR_INVALID_OPTION;
    }
    if (program->wantsToCancel && program->wantsToCancel(program->payload, nullptr))
      return NVRTC_ERROR_CANCELLED;
    program->built = cucc::nvrtc::build(program->sources, options);
    program->hasCubin = options.wantsCubin;
    program->hasLtoIr = options.wantsLtoIr;
    return program->built->ptx ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
  return entry(program, expression && name, [&] {
    if (!program->built || !program->built->ptx)
      return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    auto lowered = program->built->loweredNames.find(expression);
    if (lowered == program->built->loweredNames.end())
      return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *name = lowered->second.c_str();
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload) {
  return entry(program, callback, [&] {
    program->wantsToCancel = callback;
    program->payload = payload;
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program) {
  return entry(program, true, [] { return NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED; });
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *bytes) {
  return sizeOf(program, &_nvrtcProgram::nothing, bytes);
}

nvrtcResult nvrtcGetPCHHeapSize(size_t *bytes) { return answer(bytes, pchHeapBytes); }

nvrtcResult nvrtcSetPCHHeapSize(size_t bytes) {
  pchHeapBytes = bytes;
  return NVRTC_SUCCESS;
}

#define DEFINE_OUTPUT(Name, member)                                                                \
  nvrtcResult nvrtcGet##Name##Size(nvrtcProgram program, size_t *bytes) {                          \
    return sizeOf(program, &_nvrtcProgram::member, bytes);                                         \
  }                                                                                                \
  nvrtcResult nvrtcGet##Name(nvrtcProgram program, char *to) {                                     \
    return copyOut(program, &_nvrtcProgram::member, to);                                           \
  }
DEFINE_OUTPUT(ProgramLog, log)
DEFINE_OUTPUT(PTX, ptx)
DEFINE_OUTPUT(CUBIN, cubin)
DEFINE_OUTPUT(LTOIR, ltoIr)
DEFINE_OUTPUT(OptiXIR, nothing)

/// Only the build calls this entry point.
extern "C" [[gnu::visibility("default")]] bool nvrtcCuccPrecompilePreludes() {
  return cucc::nvrtc::precompilePreludes();
}
