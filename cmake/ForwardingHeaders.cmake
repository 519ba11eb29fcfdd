# Programs include these headers of NVIDIA's by name. In cucc another header has what they declare,
# so each is written into the prefix as one #include. `forwarding_headers` lists them.

macro(forward target)
  foreach(header ${ARGN})
    list(APPEND forwarding_headers ${header})
    file(CONFIGURE OUTPUT ${prefix_dir}/${header} CONTENT "#include <${target}>\n")
  endforeach()
endmacro()

forward(cuda_runtime.h common_functions.h cuda_device_runtime_api.h device_atomic_functions.h
  device_atomic_functions.hpp device_double_functions.h device_functions.h host_config.h
  math_functions.h sm_20_atomic_functions.h sm_20_atomic_functions.hpp sm_20_intrinsics.h
  sm_20_intrinsics.hpp sm_30_intrinsics.h sm_30_intrinsics.hpp sm_32_atomic_functions.h
  sm_32_atomic_functions.hpp sm_32_intrinsics.h sm_32_intrinsics.hpp sm_35_atomic_functions.h
  sm_35_intrinsics.h sm_60_atomic_functions.h sm_60_atomic_functions.hpp sm_61_intrinsics.h
  sm_61_intrinsics.hpp surface_indirect_functions.h texture_indirect_functions.h
  vector_functions.hpp)
forward(cuda_runtime.h crt/common_functions.h crt/host_config.h crt/device_double_functions.h
  crt/device_double_functions.hpp crt/device_functions.h crt/device_functions.hpp
  crt/math_functions.h crt/math_functions.hpp crt/sm_70_rt.h crt/sm_70_rt.hpp crt/sm_80_rt.h
  crt/sm_80_rt.hpp crt/sm_90_rt.h crt/sm_90_rt.hpp crt/sm_100_rt.h crt/sm_100_rt.hpp)
forward(host_defines.h crt/host_defines.h)
forward(mma.h crt/mma.h crt/mma.hpp)
foreach(type bf16 fp16 fp4 fp6 fp8)
  forward(cuda_${type}.h cuda_${type}.hpp)
endforeach()
forward(cuda_awbarrier_primitives.h cuda_awbarrier_helpers.h)
forward(cuda_pipeline_primitives.h cuda_pipeline_helpers.h)
forward(cooperative_groups.h cooperative_groups/details/driver_abi.h
  cooperative_groups/details/helpers.h cooperative_groups/details/info.h
  cooperative_groups/details/invoke.h cooperative_groups/details/memory.h
  cooperative_groups/details/partitioning.h cooperative_groups/details/sync.h)
forward(cooperative_groups/memcpy_async.h cooperative_groups/details/async.h)
forward(cooperative_groups/reduce.h cooperative_groups/details/coalesced_reduce.h
  cooperative_groups/details/coalesced_scan.h cooperative_groups/details/functional.h
  cooperative_groups/details/reduce.h cooperative_groups/details/scan.h)
forward(cudaTypedefs.h cudaProfilerTypedefs.h)
forward(curand_kernel.h curand_discrete.h curand_discrete2.h curand_globals.h curand_lognormal.h
  curand_mrg32k3a.h curand_mtgp32_kernel.h curand_normal.h curand_normal_static.h
  curand_philox4x32_x.h curand_poisson.h curand_precalc.h curand_uniform.h)
forward(stdint.h cuda_stdint.h)
