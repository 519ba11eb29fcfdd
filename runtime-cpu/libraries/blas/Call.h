// What the entry points of cuBLAS and cuBLASLt are built on: handles, checks, and submitting work.
#pragma once

#include "cucc/libraries/blas_types.h"
#include "runtime-cpu/libraries/Status.h"
#include "runtime-cpu/libraries/blas/Batch.h"
#include "runtime-cpu/libraries/blas/Convert.h"

#include <array>

namespace cucc::blas {

using library::require;

/// Of cuBLAS, cuBLASLt or cublasXt. Only the first two members change what a call does.
struct Handle {
  static void *create();
  static void destroy(const void *handle);
  /// Refuses one that is null or destroyed.
  static Handle &from(const void *handle);

  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
  cublasEmulationStrategy_t emulationStrategy = CUBLAS_EMULATION_STRATEGY_DEFAULT;
  int smCountTarget = 0;
  // cublasXt's.
  int blockSize = 1024, pinningMode = 0;
  bool hasDevices = false;
};

const char *nameOf(cublasStatus_t status);
const char *descriptionOf(cublasStatus_t status);
int propertyOf(libraryPropertyType property);

/// A refusal that is also explained on stderr, as NVIDIA's library explains an invalid argument.
struct Complaint {
  cublasStatus_t status;
  const char *reason;
};
void report(const char *function, const Complaint &complaint);

inline void check(bool isValid, const char *otherwise) {
  if (!isValid)
    throw Complaint{CUBLAS_STATUS_INVALID_VALUE, otherwise};
}

inline void checkSupported(bool isSupported, const char *otherwise) {
  if (!isSupported)
    throw Complaint{CUBLAS_STATUS_NOT_SUPPORTED, otherwise};
}

template <class T> T &deref(T *pointer) {
  check(pointer, "a pointer is null");
  return *pointer;
}

template <class Body> cublasStatus_t entry(const char *function, const Body &body) noexcept {
  return library::statusOf<CUBLAS_STATUS_ALLOC_FAILED>([&] {
    try {
      body();
    } catch (const Complaint &complaint) {
      report(function, complaint);
      library::refuse(complaint.status);
    }
  });
}

/// The type of the scalars, which is also the work type unless it is half. Refuses other types than
/// a GPU multiplies.
Type scaleTypeFor(cublasComputeType_t computeType, Type a, Type b, Type c);
inline Type workTypeForScale(Type scaleType) {
  return scaleType == CUDA_R_32I ? scaleType : workTypeOf(scaleType);
}

/// One on the host is read at once; one on the device, when the work runs.
class Scalar {
public:
  Scalar() = default;
  explicit Scalar(double value) : value(value) {}
  Scalar(Pointer pointer, bool isOnDevice) {
    check(pointer.address, "the pointer to a scalar is null");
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
    check(operand.isEmpty() || operand.start, "the pointer to an operand is null");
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

struct Call {
  Scalar scalar(Pointer pointer) const { return {pointer, hasScalarsOnDevice}; }

  /// Submits `work(operands...)`, each a Batch.
  template <class Work, class... Uses> void submit(Work work, const Uses &...uses) const {
    (uses.checkNotNull(), ...);
    submitWork([work, uses..., declares = !takesAnyMemory] {
      if (declares)
        (uses.operand.declare(uses.access), ...);
      work(uses.operand...);
    });
  }
  void submitWork(std::function<void()> work) const;

  /// The same call, for a result that is where the scalars are. The caller waits for the host's.
  Call withResult() const { return {name, stream, hasScalarsOnDevice, !hasScalarsOnDevice}; }

  const char *name;
  cudaStream_t stream;
  bool hasScalarsOnDevice, waits = false, takesAnyMemory = false;
};

} // namespace cucc::blas
