// Complex transforms of arrays that are spread over several devices. All devices share the same
// cores, so we gather the array, transform it on the current device, and scatter it again.
//
// In its natural order, an array is partitioned along its first axis. An unbatched transform of two
// or three dimensions leaves it "shuffled", that is, partitioned along its second axis.
// Transforming a shuffled array restores the natural order.
#include "runtime-cpu/libraries/cufft/Plan.h"

#include <algorithm>
#include <span>

using namespace cucc::cufft;

namespace {

void requireCuda(cudaError_t error) {
  requireSuccess(error,
                 error == cudaErrorMemoryAllocation ? CUFFT_ALLOC_FAILED : CUFFT_INTERNAL_ERROR);
}

template <class Body> void onDevice(int device, const Body &body) {
  int current = 0;
  requireCuda(cudaGetDevice(&current));
  requireCuda(cudaSetDevice(device));
  const cudaError_t error = body();
  cudaSetDevice(current);
  requireCuda(error);
}

struct FreeOnDevice {
  void operator()(void *pointer) const { cudaFree(pointer); }
};

/// One device's part of an array: `rows` runs of `width` bytes. In the whole array, in natural
/// order, the runs start at `offset` and are `pitch` bytes apart.
struct Part {
  size_t offset, width, rows, pitch;
};

/// How a plan distributes its array over its devices.
class Partition {
public:
  explicit Partition(cufftHandle handle)
      : plan(Plan::from(handle)), transform(plan->transform()), whole(transform.spectrum()) {
    require(!plan->devices.empty(), CUFFT_INVALID_PLAN, "cufftXtSetGPUs must be called first");
    requireImplemented(transform.kind == Kind::ComplexToComplex && !transform.hasStrides,
                       "real or strided transforms on several devices are not supported");
  }

  bool shuffles() const { return transform.lengths[0] == 1 && transform.rank > 1; }

  Part partOf(Size device, bool isShuffled) const {
    const int axis = transform.lengths[0] > 1 ? 0 : isShuffled && shuffles() ? 2 : 1;
    const Size count = plan->devices.size(), each = whole.lengths[axis] / count,
               rest = whole.lengths[axis] % count;
    const size_t step = whole.strides[axis] * transform.bytesOf(whole);
    return {(device * each + std::min(device, rest)) * step, (each + (device < rest)) * step,
            size_t(axis == 2 ? whole.lengths[1] : 1), whole.lengths[axis] * step};
  }

  void gather(const cudaLibXtDesc &array, void *natural) const { copy(array, natural, false); }
  void scatter(void *natural, const cudaLibXtDesc &array) const { copy(array, natural, true); }

  std::unique_ptr<void, FreeOnDevice> gathered(const cudaLibXtDesc &array) const {
    void *pointer = nullptr;
    requireCuda(
        cudaMalloc(&pointer, whole.lengths[0] * whole.strides[0] * transform.bytesOf(whole)));
    std::unique_ptr<void, FreeOnDevice> natural(pointer);
    gather(array, pointer);
    return natural;
  }

  const std::shared_ptr<Plan> plan;

private:
  void synchronise() const {
    requireCuda(cudaDeviceSynchronize());
    for (int device : plan->devices)
      onDevice(device, cudaDeviceSynchronize);
  }

  void copy(const cudaLibXtDesc &array, void *natural, bool scatters) const {
    requireValid(natural, "a pointer is null");
    synchronise();
    for (size_t device = 0; device < plan->devices.size(); ++device) {
      const Part part = partOf(device, array.subFormat == CUFFT_XT_FORMAT_INPLACE_SHUFFLED);
      void *own = array.descriptor->data[device],
           *inWhole = static_cast<char *>(natural) + part.offset;
      requireCuda(scatters ? cudaMemcpy2D(own, part.width, inWhole, part.pitch, part.width,
                                          part.rows, cudaMemcpyDefault)
                           : cudaMemcpy2D(inWhole, part.pitch, own, part.width, part.width,
                                          part.rows, cudaMemcpyDefault));
    }
    synchronise();
  }

  const Transform &transform;
  const Array whole;
};

struct PartitionedArray : cudaLibXtDesc {
  ~PartitionedArray() { std::ranges::for_each(std::span(parts.data, parts.nGPUs), FreeOnDevice()); }

  cudaXtDesc parts;
};

} // namespace

cufftResult cufftXtSetGPUs(cufftHandle handle, int count, int *devices) {
  return entry([&] {
    const std::shared_ptr<Plan> plan = Plan::from(handle);
    requireValid(count > 1 && count <= MAX_CUDA_DESCRIPTOR_GPUS && devices,
                 "from 2 to MAX_CUDA_DESCRIPTOR_GPUS devices must be listed");
    int present = 0;
    requireCuda(cudaGetDeviceCount(&present));
    require(std::all_of(devices, devices + count,
                        [&](int device) { return device >= 0 && device < present; }),
            CUFFT_INVALID_DEVICE, "a listed device does not exist");
    plan->devices.assign(devices, devices + count);
  });
}

cufftResult cufftXtMalloc(cufftHandle handle, cudaLibXtDesc **result, cufftXtSubFormat format) {
  return entry([&] {
    const Partition partition(handle);
    requireValid(result, "a pointer is null");
    requireValid(format <= CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
                 "the format is unknown or distributed");
    auto array = std::make_unique<PartitionedArray>();
    cudaXtDesc &parts = array->parts;
    parts.version = array->version = CUDA_XT_DESCRIPTOR_VERSION + CUDART_VERSION;
    array->descriptor = &parts;
    array->subFormat = format;
    for (int device : partition.plan->devices) {
      const int i = parts.nGPUs++;
      const Part natural = partition.partOf(i, false), shuffled = partition.partOf(i, true);
      parts.GPUs[i] = device;
      parts.size[i] = std::max(natural.width, shuffled.width * shuffled.rows);
      onDevice(device, [&] { return cudaMalloc(&parts.data[i], parts.size[i]); });
    }
    *result = array.release();
  });
}

cufftResult cufftXtFree(cudaLibXtDesc *array) {
  delete static_cast<PartitionedArray *>(array);
  return CUFFT_SUCCESS;
}

cufftResult cufftXtMemcpy(cufftHandle handle, void *to, void *from, cufftXtCopyType type) {
  return entry([&] {
    const Partition partition(handle);
    const auto arrayAt = [](void *pointer) -> cudaLibXtDesc & {
      return deref(static_cast<cudaLibXtDesc *>(pointer));
    };
    requireValid(type < CUFFT_COPY_UNDEFINED, "there is no such kind of copy");
    if (type == CUFFT_COPY_HOST_TO_DEVICE)
      partition.scatter(from, arrayAt(to));
    else if (type == CUFFT_COPY_DEVICE_TO_HOST)
      partition.gather(arrayAt(from), to);
    else
      partition.scatter(partition.gathered(arrayAt(from)).get(), arrayAt(to));
  });
}

cufftResult cufftXtExecDescriptor(cufftHandle handle, cudaLibXtDesc *input, cudaLibXtDesc *output,
                                  int direction) {
  return entry([&] {
    const Partition partition(handle);
    cudaLibXtDesc &result = deref(output);
    const auto natural = partition.gathered(deref(input));
    partition.plan->execute("cufftXtExecDescriptor", natural.get(), natural.get(), direction);
    if (partition.shuffles())
      result.subFormat = input->subFormat == CUFFT_XT_FORMAT_INPLACE_SHUFFLED
                             ? CUFFT_XT_FORMAT_INPLACE
                             : CUFFT_XT_FORMAT_INPLACE_SHUFFLED;
    partition.scatter(natural.get(), result);
  });
}

// The plan knows its precision, so the typed entry points are aliases of the generic one.
[[gnu::alias("cufftXtExecDescriptor")]] decltype(cufftXtExecDescriptor) cufftXtExecDescriptorC2C,
    cufftXtExecDescriptorZ2Z;

cufftResult cufftXtExecDescriptorR2C(cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *) {
  return entry(
      [] { requireImplemented(false, "real transforms on several devices are not supported"); });
}
[[gnu::alias(
    "cufftXtExecDescriptorR2C")]] decltype(cufftXtExecDescriptorR2C) cufftXtExecDescriptorC2R,
    cufftXtExecDescriptorD2Z, cufftXtExecDescriptorZ2D;

cufftResult cufftXtQueryPlan(cufftHandle, void *, cufftXtQueryType) {
  return entry([] {
    requireImplemented(false, "results stay in natural order, so a plan has no factors to report");
  });
}
