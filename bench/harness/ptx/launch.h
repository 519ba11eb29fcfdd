// Kernel launches through the driver API, from the module in the file BENCH_PTX_FILE. The kernels
// are also compiled into the program, which gives their names and parameter types.
#pragma once

#include "../cuda/launch.h"

#include <cuda.h>
#include <map>

#undef LAUNCH
#undef LAUNCH_SHARED
#undef SET_CONSTANT
#define LAUNCH(kernel, grid, block, ...) LAUNCH_SHARED(kernel, grid, block, 0, __VA_ARGS__)
#define LAUNCH_SHARED(kernel, grid, block, bytes, ...)                                             \
  bench::ptx::launch(kernel, grid, block, bytes __VA_OPT__(, ) __VA_ARGS__)
#define SET_CONSTANT(symbol, values)                                                               \
  bench::ptx::setConstant(#symbol, (values).data(), (values).size() * sizeof((values)[0]))

namespace bench::ptx {

inline void check(CUresult status) {
  if (status != CUDA_SUCCESS)
    fail("CUDA driver error %d", int(status));
}

inline CUmodule module() {
  static CUmodule loaded = nullptr;
  if (!loaded)
    check(cuModuleLoad(&loaded, BENCH_PTX_FILE));
  return loaded;
}

inline CUfunction twinOf(const void *kernel) {
  static std::map<const void *, CUfunction> twins;
  CUfunction &twin = twins[kernel];
  if (const char *name = nullptr; !twin) {
    cuda::check(cudaFuncGetName(&name, kernel));
    check(cuModuleGetFunction(&twin, module(), name));
  }
  return twin;
}

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, unsigned sharedBytes,
            const Arguments &...arguments) {
  [&](Parameters... values) {
    void *pointers[] = {&values...};
    check(cuLaunchKernel(twinOf(reinterpret_cast<const void *>(kernel)), grid.x, grid.y, grid.z,
                         block.x, block.y, block.z, sharedBytes, nullptr, pointers, nullptr));
  }(arguments...);
}

inline void setConstant(const char *name, const void *values, size_t bytes) {
  CUdeviceptr address = 0;
  check(cuModuleGetGlobal(&address, nullptr, module(), name));
  check(cuMemcpyHtoD(address, values, bytes));
}

} // namespace bench::ptx
