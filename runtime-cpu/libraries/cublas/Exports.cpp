// Exports each row of cucc/libraries/blas_routines.h, for cuBLAS, for cublasXt and for the legacy
// interface. Each row names its implementation, which is in one of this folder's headers. An
// implementation serves every element type, because a Pointer carries its type, and both 32-bit and
// 64-bit sizes. So the symbols of one routine differ only in their signatures and in the names that
// they report in messages.
#include "cublas.h"
#include "runtime-cpu/libraries/cublas/AnyType.h"
#include "runtime-cpu/libraries/cublas/Factorisations.h"
#include "runtime-cpu/libraries/cublas/Legacy.h"
#include "runtime-cpu/libraries/cublas/Level2.h"
#include "runtime-cpu/support/Export.h"

#include <algorithm>

struct cublasXtContext;

namespace cucc::cublas {
namespace {

template <size_t kLength> struct Name {
  constexpr Name(const char (&literal)[kLength]) { std::copy_n(literal, kLength, text); }
  char text[kLength];
};

Call callWith(const char *name, cublasHandle_t handle) {
  const Handle &state = Handle::from(handle);
  return {name, state.stream, state.pointerMode == CUBLAS_POINTER_MODE_DEVICE};
}

Call callWith(const char *name, cublasXtContext *handle) {
  require(Handle::from(handle).hasDevices, CUBLAS_STATUS_NOT_INITIALIZED,
          "cublasXtDeviceSelect must be called first");
  return {.name = name,
          .stream = nullptr,
          .hasScalarsOnDevice = false,
          .waits = true,
          .takesAnyMemory = true};
}

template <auto kRoutine, class AnyHandle, class... Parameters>
[[gnu::noinline]] cublasStatus_t run(const char *name, AnyHandle handle, Parameters... arguments) {
  return entry([&] { kRoutine(callWith(name, handle), arguments...); }, name);
}

/// The type in which an argument is passed to run(). Erasing the widths of integers and the types
/// of elements lets one instance of run() serve many symbols.
template <class T> struct Erased {
  using Type = T;
};
template <class T>
  requires std::is_integral_v<T>
struct Erased<T> {
  using Type = Size;
};
template <class T>
  requires(!std::is_same_v<const T, const int>) && requires(T *pointer) { typeOf(pointer); }
struct Erased<T *> {
  using Type = Pointer;
};

template <Name kName, auto kRoutine, class Signature> struct WithHandle;
template <Name kName, auto kRoutine, class... Parameters>
struct WithHandle<kName, kRoutine, void(Parameters...)> {
  static cublasStatus_t call(Parameters... arguments) {
    return run<kRoutine>(kName.text, typename Erased<Parameters>::Type(arguments)...);
  }
};

template <Name kName, auto kRoutine, class Signature> struct WithoutHandle;
template <Name kName, auto kRoutine, class Result, class... Parameters>
struct WithoutHandle<kName, kRoutine, Result(Parameters...)> {
  static Result call(Parameters... arguments) {
    if constexpr (std::is_void_v<Result>) {
      keepLegacyStatus(run<kRoutine>(kName.text, legacyHandle(), fromLegacy(arguments)...));
    } else {
      Result result{};
      keepLegacyStatus(run<kRoutine>(kName.text, legacyHandle(), arguments..., &result));
      return result;
    }
  }
};

} // namespace
} // namespace cucc::cublas

using namespace cucc::cublas;

#define CUCC_EXPORT(symbol, name, routine, AnyHandle, parameters)                                  \
  CUCC_EXPORT_AS(symbol, (WithHandle<#name, cucc::cublas::routine,                                 \
                                     void(AnyHandle, CUCC_BLAS_UNWRAP parameters)>::call))
#define CUCC_BLAS_SYMBOL(symbol, name, routine, parameters)                                        \
  CUCC_EXPORT(symbol, name, routine, cublasHandle_t, parameters)
#define CUCC_XT(name, routine, parameters)                                                         \
  CUCC_EXPORT(name, name, routine, cublasXtContext *, parameters)
#define CUCC_LEGACY(name, routine, ...)                                                            \
  CUCC_EXPORT_AS(name, (WithoutHandle<#name, cucc::cublas::routine, decltype(name)>::call))

#include "cucc/libraries/blas_symbols.def"
CUCC_BLAS_XT(CUCC_XT)
CUCC_BLAS_LEGACY(CUCC_LEGACY)
CUCC_BLAS_REDUCTIONS(CUCC_LEGACY, int)
