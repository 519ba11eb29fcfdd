// Support for the entry points of cuBLAS and cuBLASLt: handles, argument checks, and the submission
// of work.
#pragma once

#include "cucc/libraries/blas_types.h"
#include "runtime-cpu/libraries/Refusal.h"
#include "runtime-cpu/libraries/blas/Batch.h"
#include "runtime-cpu/libraries/blas/Convert.h"

#include <array>

namespace cucc::blas {

using library::require, library::requireSuccess, library::Report;

/// The state behind a handle of cuBLAS, cuBLASLt or cublasXt. Of the settings, only `stream` and
/// `pointerMode` affect what a call does.
struct Handle {
  static void *create();
  static void destroy(const void *handle);
  /// Refuses a handle that is null or destroyed.
  static Handle &from(const void *handle);

  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
  cublasEmulationStrategy_t emulationStrategy = CUBLAS_EMULATION_STRATEGY_DEFAULT;
  cudaEmulationSpecialValuesSupport specialValues = CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT;
  cudaEmulationMantissaControl mantissaControl = CUDA_EMULATION_MANTISSA_CONTROL_DYNAMIC;
  int maxMantissaBits = 0, mantissaBitOffset = 0;
  int *mantissaBitCount = nullptr;
  int smCountTarget = 0;
  // Only cublasXt uses the following members.
  int blockSize = 1024, pinningMode = 0;
  bool hasDevices = false;
};

const char *nameOf(cublasStatus_t status);
const char *descriptionOf(cublasStatus_t status);
int propertyOf(libraryPropertyType property);

// The following checks also print their reason on stderr, as NVIDIA's library does for an invalid
// argument.
inline void requireValid(bool isValid, const char *reason) {
  require(isValid, CUBLAS_STATUS_INVALID_VALUE, reason, Report::InLogAndOnStderr);
}
inline void requireSupported(bool isSupported, const char *reason) {
  require(isSupported, CUBLAS_STATUS_NOT_SUPPORTED, reason, Report::InLogAndOnStderr);
}
inline void requireNoLog(bool isWanted) {
  requireSupported(!isWanted,
                   "the library has no log of its own; set CUDA_LOG_FILE to see why calls fail");
}
inline void requireSupportedTypes(bool areSupported) {
  requireSupported(areSupported, "this combination of types is not supported");
}
template <class T> T &deref(T *pointer) {
  requireValid(pointer, "a pointer is null");
  return *pointer;
}

template <class Opaque> void createHandle(Opaque *handle) {
  Opaque &result = deref(handle);
  result = static_cast<Opaque>(Handle::create());
}

cublasStatus_t entry(const auto &body, const char *function = __builtin_FUNCTION()) noexcept {
  return library::statusOf<CUBLAS_STATUS_ALLOC_FAILED>(function, body);
}

/// Returns the type of alpha and beta, which is also the work type unless it is half. Refuses any
/// combination of types that a GPU does not multiply.
Type scaleTypeFor(cublasComputeType_t computeType, Type a, Type b, Type c);
inline Type workTypeForScale(Type scaleType) {
  return scaleType == CUDA_R_32I ? scaleType : workTypeOf(scaleType);
}

/// A scalar argument such as alpha. A scalar in host memory is read during the call, whereas a
/// scalar in device memory is read when the submitted work runs.
class Scalar {
public:
  Scalar() = default;
  explicit Scalar(double value) : value(value) {}
  Scalar(Pointer pointer, bool isOnDevice) {
    requireValid(pointer.address, "the pointer to a scalar is null");
    if (isOnDevice)
      onDevice = pointer;
    else
      value = load(pointer);
  }

  bool isKnownZero() const { return !onDevice.address && value == 0.0; }
  operator Number() const {
    if (!onDevice.address)
      return value;
    library::reads({onDevice.address, size_t(sizeOf(onDevice.type))});
    return load(onDevice);
  }

private:
  Number value;
  Pointer onDevice;
};

/// An operand, and whether the call reads or writes it.
struct Use {
  void checkNotNull() const {
    requireValid(operand.isEmpty() || operand.start, "the pointer to an operand is null");
  }

  Batch operand;
  void (*access)(const library::Region &);
};
inline Use in(const Batch &operand) { return {operand, library::reads}; }
inline Use out(const Batch &operand) { return {operand, library::writes}; }
/// Returns an input that is scaled by `weight`. If the weight is known to be zero, the operand is
/// not read, so an empty batch replaces it.
inline Use in(const Batch &operand, const Scalar &weight) {
  return in(weight.isKnownZero() ? Batch() : operand);
}

/// One call of a routine: its name, and the settings that it takes from its handle.
struct Call {
  Scalar scalar(Pointer pointer) const { return {pointer, hasScalarsOnDevice}; }

  /// Submits `work` to the stream. When it runs, the memory of each of `uses` is first declared to
  /// the runtime, and then `work` is called with their batches as its arguments.
  template <class Work, class... Uses> void submit(Work work, const Uses &...uses) const {
    (uses.checkNotNull(), ...);
    submitWork([work, uses..., declares = !takesAnyMemory] {
      if (declares)
        (uses.operand.declare(uses.access), ...);
      work(uses.operand...);
    });
  }
  void submitWork(std::function<void()> work) const;

  /// Adapts the call for a routine that returns a scalar. If the result goes to host memory, the
  /// call must wait for the work to finish.
  Call withResult() const { return {name, stream, hasScalarsOnDevice, !hasScalarsOnDevice}; }

  const char *name;
  cudaStream_t stream;
  bool hasScalarsOnDevice, waits = false, takesAnyMemory = false;
};

} // namespace cucc::blas
