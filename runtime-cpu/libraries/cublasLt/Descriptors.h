// The contents of cuBLASLt's opaque descriptors. As on a GPU, attributes are checked when a
// descriptor is used, and not when they are set.
#pragma once

#include "cublasLt.h"
#include "runtime-cpu/libraries/blas/Call.h"

#include <span>

namespace cucc::cublasLt {

using namespace blas;

/// Each descriptor starts with a tag that identifies its kind. Destroying the descriptor clears the
/// tag.
template <uint32_t kKind> struct Tagged {
  static constexpr uint32_t kTag = 0x4c740000 + kKind;
  uint32_t tag = kTag;
};

struct Layout : Tagged<1> {
  Type type;
  uint64_t rows, columns;
  int64_t leadingDimension, batchStride = 0, planeOffset = 0;
  int32_t order = CUBLASLT_ORDER_COL, batchCount = 1, batchMode = CUBLASLT_BATCH_MODE_STRIDED;
};

struct Matmul : Tagged<2> {
  cublasComputeType_t computeType;
  Type scaleType;
  int32_t pointerMode = CUBLASLT_POINTER_MODE_HOST, fillMode = CUBLAS_FILL_MODE_FULL;
  int32_t transa = CUBLAS_OP_N, transb = CUBLAS_OP_N, transc = CUBLAS_OP_N;
  uint32_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  int32_t biasType = -1, auxiliaryType = -1, smCountTarget = 0;
  void *bias = nullptr, *auxiliary = nullptr;
  int64_t biasStride = 0, auxiliaryLeadingDimension = 0, auxiliaryStride = 0, alphaStride = 0;
  /// The following attributes apply only to the 8-bit floats of newer GPUs.
  std::array<void *, 8> scalePointers = {};
  std::array<int32_t, 6> scaleModes = {};
  int8_t fastAccumulation = 0;
};

struct Transform : Tagged<3> {
  Type scaleType;
  int32_t pointerMode = CUBLASLT_POINTER_MODE_HOST, transa = CUBLAS_OP_N, transb = CUBLAS_OP_N;
};

struct Preference : Tagged<4> {
  uint32_t searchMode = CUBLASLT_SEARCH_BEST_FIT, reductionSchemes = CUBLASLT_REDUCTION_SCHEME_MASK;
  std::array<uint32_t, 4> alignments = {256, 256, 256, 256};
  float maxWaves = 0;
  uint64_t maxWorkspaceBytes = 0, implementations = UINT64_MAX;
};

/// We offer a single algorithm. Its options can be set and read back, but have no effect.
struct Algorithm : Tagged<5> {
  std::array<int32_t, 7> options = {0, 0, 1};
  std::array<uint16_t, 2> shapes = {};
};

template <class Descriptor> Descriptor &open(const void *opaque) {
  auto *descriptor = static_cast<Descriptor *>(const_cast<void *>(opaque));
  requireValid(descriptor && descriptor->tag == Descriptor::kTag,
               "a descriptor is null or not initialised");
  return *descriptor;
}

/// Checks a layout, and returns its matrices at `start` with `operation` applied.
Batch matricesOf(const Layout &layout, const void *start, int32_t operation = CUBLAS_OP_N);

/// Implements a GetAttribute call: copies `value` to `buffer`, and stores its size in `written`. If
/// `bytes` is 0, only the size is returned.
void answer(std::span<const std::byte> value, void *buffer, size_t bytes, size_t *written);

} // namespace cucc::cublasLt
