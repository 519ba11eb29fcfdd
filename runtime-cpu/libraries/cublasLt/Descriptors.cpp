#include "runtime-cpu/libraries/cublasLt/Descriptors.h"

#include <cstring>

namespace cucc::cublasLt {
namespace {

using Bytes = std::span<std::byte>;

/// Returns the bytes of the member at `position`. `members` are listed in the order of the
/// attributes' numbers, with nullptr for each unused number.
template <class... Members> Bytes select(int position, Members... members) {
  const auto bytesOf = []<class Member>(Member member) -> Bytes {
    if constexpr (std::is_null_pointer_v<Member>)
      return {};
    else
      return std::as_writable_bytes(std::span(member, 1));
  };
  const Bytes all[] = {bytesOf(members)...};
  requireValid(size_t(position) < std::size(all) && !all[position].empty(),
               "there is no such attribute");
  return all[position];
}

Bytes attributeOf(Layout &layout, int attribute) {
  return select(attribute, &layout.type, &layout.order, &layout.rows, &layout.columns,
                &layout.leadingDimension, &layout.batchCount, &layout.batchStride,
                &layout.planeOffset, &layout.batchMode);
}

Bytes attributeOf(Matmul &matmul, int attribute) {
  auto &scales = matmul.scalePointers;
  auto &modes = matmul.scaleModes;
  return select(attribute, &matmul.computeType, &matmul.scaleType, &matmul.pointerMode,
                &matmul.transa, &matmul.transb, &matmul.transc, &matmul.fillMode, &matmul.epilogue,
                &matmul.bias, nullptr, &matmul.biasStride, &matmul.auxiliary,
                &matmul.auxiliaryLeadingDimension, &matmul.auxiliaryStride, &matmul.alphaStride,
                &matmul.smCountTarget, nullptr, &scales[0], &scales[1], &scales[2], &scales[3],
                &scales[4], &matmul.auxiliaryType, &scales[5], &scales[6], &matmul.fastAccumulation,
                &matmul.biasType, nullptr, nullptr, nullptr, nullptr, &modes[0], &modes[1],
                &modes[2], &modes[3], &modes[4], &scales[7], &modes[5]);
}

Bytes attributeOf(Transform &transform, int attribute) {
  return select(attribute, &transform.scaleType, &transform.pointerMode, &transform.transa,
                &transform.transb);
}

Bytes attributeOf(Preference &preference, int attribute) {
  auto &alignments = preference.alignments;
  return select(attribute, &preference.searchMode, &preference.maxWorkspaceBytes, nullptr,
                &preference.reductionSchemes, nullptr, &alignments[0], &alignments[1],
                &alignments[2], &alignments[3], &preference.maxWaves, nullptr, nullptr,
                &preference.implementations);
}

Bytes attributeOf(Algorithm &algorithm, int attribute) {
  auto &options = algorithm.options;
  return select(attribute, &options[0], &options[1], &options[2], &options[3], &options[4],
                &options[5], &options[6], &algorithm.shapes[0], &algorithm.shapes[1]);
}

void assign(Bytes member, const void *value, size_t bytes) {
  requireValid(value && bytes == member.size(), "the value does not have the attribute's size");
  memcpy(member.data(), value, bytes);
}

} // namespace

void answer(std::span<const std::byte> value, void *buffer, size_t bytes, size_t *written) {
  requireValid(bytes ? buffer && bytes == value.size() : written != nullptr,
               "the buffer does not have the attribute's size");
  if (bytes)
    memcpy(buffer, value.data(), bytes);
  if (written)
    *written = value.size();
}

Batch matricesOf(const Layout &layout, const void *start, int32_t operation) {
  requireSupported(layout.order == CUBLASLT_ORDER_COL || layout.order == CUBLASLT_ORDER_ROW,
                   "tiled orders are not supported");
  requireSupported(layout.planeOffset == 0, "complex matrices in two planes are not supported");
  requireSupported(sizeOf(layout.type), "the type of a matrix is not supported");
  const Size rows = layout.rows, columns = layout.columns, stride = layout.leadingDimension;
  const bool byRows = layout.order == CUBLASLT_ORDER_ROW;
  requireValid(rows >= 0 && columns >= 0 && layout.batchCount > 0,
               "a size is negative, or the batch is empty");
  requireValid(stride >= (byRows ? columns : rows), "a leading dimension is too small");
  requireValid(uint32_t(operation) <= CUBLAS_OP_C, "an operation has no such value");
  Matrix shape{{start, layout.type}, rows, columns, byRows ? stride : 1, byRows ? 1 : stride};
  if (operation != CUBLAS_OP_N)
    shape = shape.transposed().conjugated(operation == CUBLAS_OP_C);
  return {shape, shape.origin.address, layout.batchCount, layout.batchStride * sizeOf(layout.type),
          layout.batchMode == CUBLASLT_BATCH_MODE_POINTER_ARRAY};
}

} // namespace cucc::cublasLt

using namespace cucc::cublasLt;

#define CUCC_DESCRIPTOR(name, words, Descriptor, Attribute, parameters, arguments)                 \
  static_assert(sizeof(Descriptor) <= sizeof(name##Opaque_t));                                     \
  cublasStatus_t name##Init_internal(name##_t opaque, size_t bytes CUCC_BLAS_UNWRAP parameters) {  \
    return entry([&] {                                                                             \
      require(bytes >= sizeof(Descriptor), CUBLAS_STATUS_ALLOC_FAILED,                             \
              "the descriptor is too small");                                                      \
      new (&deref(opaque)) Descriptor{{} CUCC_BLAS_UNWRAP arguments};                              \
    });                                                                                            \
  }                                                                                                \
  cublasStatus_t name##Create(name##_t *opaque CUCC_BLAS_UNWRAP parameters) {                      \
    return entry([&] {                                                                             \
      name##_t &made = deref(opaque);                                                              \
      made = new name##Opaque_t;                                                                   \
      name##Init(made CUCC_BLAS_UNWRAP arguments);                                                 \
    });                                                                                            \
  }                                                                                                \
  cublasStatus_t name##Destroy(name##_t opaque) {                                                  \
    return entry([&] {                                                                             \
      if (opaque)                                                                                  \
        explicit_bzero(&open<Descriptor>(opaque).tag, sizeof(uint32_t));                           \
      delete opaque;                                                                               \
    });                                                                                            \
  }                                                                                                \
  CUCC_ATTRIBUTES(name, name##_t, name##_t, Descriptor, Attribute)

#define CUCC_ATTRIBUTES(name, Opaque, ReadOnly, Descriptor, Attribute)                             \
  cublasStatus_t name##SetAttribute(Opaque opaque, Attribute attribute, const void *value,         \
                                    size_t bytes) {                                                \
    return entry([&] { assign(attributeOf(open<Descriptor>(opaque), attribute), value, bytes); }); \
  }                                                                                                \
  cublasStatus_t name##GetAttribute(ReadOnly opaque, Attribute attribute, void *value,             \
                                    size_t bytes, size_t *written) {                               \
    return entry(                                                                                  \
        [&] { answer(attributeOf(open<Descriptor>(opaque), attribute), value, bytes, written); }); \
  }

CUCC_LT_DESCRIPTORS(CUCC_DESCRIPTOR)
CUCC_ATTRIBUTES(cublasLtMatmulAlgoConfig, cublasLtMatmulAlgo_t *, const cublasLtMatmulAlgo_t *,
                Algorithm, cublasLtMatmulAlgoConfigAttributes_t)
