// The entry points that set up and execute a plan on one device.
#include "runtime-cpu/libraries/cufft/Plan.h"
#include "runtime-cpu/submit/LibraryCalls.h"

using namespace cucc::cufft;

namespace {

cufftResult execute(const char *name, cufftHandle handle, void *input, void *output,
                    int direction) {
  return entry([&] { Plan::from(handle)->execute(name, input, output, direction); }, name);
}

std::optional<long long> &propertyOf(cufftHandle handle, cufftProperty property) {
  auto &properties = Plan::from(handle)->properties;
  requireValid(size_t(property - 1) < properties.size(), "there is no such property");
  return properties[property - 1];
}

/// Applies `change` to the plan's load or store callback, as selected by `type`. The element type
/// that `type` names must match the plan's.
template <class Change>
cufftResult changeCallback(cufftHandle handle, cufftXtCallbackType type, const Change &change,
                           const char *function = __builtin_FUNCTION()) {
  return entry(
      [&] {
        const std::shared_ptr<Plan> plan = Plan::from(handle);
        const Transform &transform = plan->transform();
        const bool stores = type >= CUFFT_CB_ST_COMPLEX;
        // In a cufftXtCallbackType, bit 2 means a store, bit 1 real elements, and bit 0 double
        // precision.
        const int fitting =
            4 * stores + 2 * transform.arrayOf(stores, false).isReal + transform.isDouble();
        require(
            transform.realBytes() > 2 && int(type) == fitting, CUFFT_INVALID_TYPE,
            "a callback must have the type of the plan's elements, in single or double precision");
        requireImplemented(plan->devices.empty(), "callbacks on several devices are not supported");
        Callback callback = plan->callback(stores);
        change(callback);
        plan->setCallback(stores, callback);
      },
      function);
}

} // namespace

cufftResult cufftGetVersion(int *version) {
  return entry([&] { deref(version) = CUFFT_VERSION; });
}

cufftResult cufftGetProperty(libraryPropertyType type, int *value) {
  return entry([&] {
    require(unsigned(type) <= PATCH_LEVEL, CUFFT_INVALID_TYPE, "there is no such property");
    deref(value) = std::array{CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH}[type];
  });
}

cufftResult cufftCreate(cufftHandle *handle) {
  return entry([&] {
    cufftHandle &result = deref(handle);
    result = Plan::add(std::make_shared<Plan>());
  });
}

cufftResult cufftDestroy(cufftHandle handle) {
  return handle == CUFFT_PLAN_NULL ? CUFFT_SUCCESS : entry([&] { Plan::destroy(handle); });
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return entry([&] { Plan::from(handle)->stream = stream; });
}

cufftResult cufftSetWorkArea(cufftHandle handle, void *area) {
  return entry([&] { Plan::from(handle)->workArea = area; });
}

cufftResult cufftXtSetWorkArea(cufftHandle handle, void **) {
  return entry([&] { Plan::from(handle); });
}

cufftResult cufftSetAutoAllocation(cufftHandle handle, int allocates) {
  return entry([&] {
    if (const std::shared_ptr<Plan> plan = Plan::from(handle); !plan->isMade())
      plan->allocatesWorkArea = allocates;
  });
}

cufftResult cufftXtSetWorkAreaPolicy(cufftHandle handle, cufftXtWorkAreaPolicy, size_t *) {
  return entry([&] { Plan::from(handle); });
}

cufftResult cufftSetPlanPropertyInt64(cufftHandle handle, cufftProperty property, long long value) {
  return entry([&] { propertyOf(handle, property) = value; });
}

cufftResult cufftGetPlanPropertyInt64(cufftHandle handle, cufftProperty property,
                                      long long *value) {
  return entry([&] {
    require(propertyOf(handle, property).has_value(), CUFFT_NOT_SUPPORTED,
            "the property has not been set");
    deref(value) = *propertyOf(handle, property);
  });
}

cufftResult cufftResetPlanProperty(cufftHandle handle, cufftProperty property) {
  return entry([&] { propertyOf(handle, property).reset(); });
}

#define CUCC_EXECUTE(complexToComplex, realToComplex, complexToReal, Real, Complex)                \
  cufftResult complexToComplex(cufftHandle handle, Complex *input, Complex *output,                \
                               int direction) {                                                    \
    return execute(__func__, handle, input, output, direction);                                    \
  }                                                                                                \
  cufftResult realToComplex(cufftHandle handle, Real *input, Complex *output) {                    \
    return execute(__func__, handle, input, output, CUFFT_FORWARD);                                \
  }                                                                                                \
  cufftResult complexToReal(cufftHandle handle, Complex *input, Real *output) {                    \
    return execute(__func__, handle, input, output, CUFFT_INVERSE);                                \
  }
CUCC_EXECUTE(cufftExecC2C, cufftExecR2C, cufftExecC2R, cufftReal, cufftComplex)
CUCC_EXECUTE(cufftExecZ2Z, cufftExecD2Z, cufftExecZ2D, cufftDoubleReal, cufftDoubleComplex)

cufftResult cufftXtExec(cufftHandle handle, void *input, void *output, int direction) {
  return execute(__func__, handle, input, output, direction);
}

cufftResult cufftXtSetCallback(cufftHandle handle, void **functions, cufftXtCallbackType type,
                               void **infos) {
  return changeCallback(handle, type, [&](Callback &callback) {
    callback.function = deref(functions);
    callback.hasDeviceAbi = cucc::library::hasDeviceAbi(callback.function);
    callback.info = infos ? *infos : nullptr;
  });
}

cufftResult cufftXtClearCallback(cufftHandle handle, cufftXtCallbackType type) {
  return changeCallback(handle, type, [](Callback &callback) { callback = {}; });
}

cufftResult cufftXtSetCallbackSharedSize(cufftHandle handle, cufftXtCallbackType type,
                                         size_t bytes) {
  return changeCallback(handle, type, [&](Callback &callback) {
    require(bytes <= 16 * 1024, CUFFT_ALLOC_FAILED,
            "a callback can have at most 16 KiB of shared memory");
    callback.sharedBytes = bytes;
  });
}

cufftResult cufftXtSetJITCallback(cufftHandle, const char *, const void *, size_t,
                                  cufftXtCallbackType, void **) {
  return entry([] { requireImplemented(false, "callbacks in LTO IR are not supported"); });
}
