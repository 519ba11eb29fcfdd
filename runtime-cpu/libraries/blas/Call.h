// What the entry points of cuBLAS and cuBLASLt are built on: handles, checks, and submitting work.
#pragma once

#include "cucc/libraries/blas_types.h"
#include "runtime-cpu/libraries/Refusal.h"
#include "runtime-cpu/libraries/blas/Batch.h"
#include "runtime-cpu/libraries/blas/Convert.h"

#include <array>

namespace cucc::blas {

using library::require, library::requireSuccess, library::Report;

/// A handle of cuBLAS, cuBLASLt or cublasXt. Only the first two members change what a call does.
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
  int smCountTarget = 0;
  // Only cublasXt has these.
  int blockSize = 1024, pinningMode = 0;
  bool hasDevices = false;
};

const char *nameOf(cublasStatus_t status);
const char *descriptionOf(cublasStatus_t status);
int propertyOf(libraryPropertyType property);

// These refusals are explained on stderr too, as NVIDIA's library explains an invalid argument.
inline void requireValid(bool isValid, const char *reason) {
  require(isValid, CUBLAS_STATUS_INVALID_VALUE, reason, Report::InLogAndOnStderr);
}
inline void requireSupported(bool isSupported, const char *reason) {
  require(isSupported, CUBLAS_STATUS_NOT_SUPPORTED, reason, Report::InLogAndOnStderr);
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

/// An argument such as alpha. One on the host is read at once, and one on the device when the work
/// runs.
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

/// An operand, and what a call does with it.
struct Use {
  void checkNotNull() const {
    requireValid(operand.isEmpty() || operand.start, "the pointer to an operand is null");
  }

  Batch operand;
  void (*access)(const library::Region &);
};
inline Use in(const Batch &operand) { return {operand, library::reads}; }
inline Use out(const Batch &operand) { return {operand, library::writes}; }
/// For an operand that is not read if its weight is zero.
inline Use in(const Batch &operand, const Scalar &weight) {
  return in(weight.isKnownZero() ? Batch() : operand);
}

/// One call of a routine: its name, and what its handle says about how it runs.
struct Call {
  Scalar scalar(Pointer pointer) const { return {pointer, hasScalarsOnDevice}; }

  /// Submits `work`, which is given the Batch of each of `uses` once that has been declared.
  template <class Work, class... Uses> void submit(Work work, const Uses &...uses) const {
    (uses.checkNotNull(), ...);
    submitWork([work, uses..., declares = !takesAnyMemory] {
      if (declares)
        (uses.operand.declare(uses.access), ...);
      work(uses.operand...);
    });
  }
  void submitWork(std::function<void()> work) const;

  /// Adapts the call for a routine that returns a scalar. If that is on the host, the call waits.
  Call withResult() const { return {name, stream, hasScalarsOnDevice, !hasScalarsOnDevice}; }

  const char *name;
  cudaStream_t stream;
  bool hasScalarsOnDevice, waits = false, takesAnyMemory = false;
};

} // namespace cucc::blas
