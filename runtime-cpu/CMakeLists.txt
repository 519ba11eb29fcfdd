# The runtime is one library, libcucc-runtime.so. It is also what libcudart, libcuda and
# libnvidia-ml stand for, through the linker scripts and empty libraries below.

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)
find_package(Threads REQUIRED)

add_subdirectory(math)

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.cpp api/*/*.cpp)
list(FILTER sources EXCLUDE REGEX "^(libraries/|math/|matrix/RunSteps)")
add_library(cucc-runtime SHARED ${sources})
add_subdirectory(matrix)
# These files switch stacks, which ThreadSanitizer cannot follow. Only one thread uses their data.
set_source_files_properties(engine/Block.cpp engine/Fiber.cpp engine/StackfulLanes.cpp
  engine/StacklessLanes.cpp engine/Warps.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=thread SKIP_PRECOMPILE_HEADERS ON)
# These run before ThreadSanitizer has started, or outside its threads. Optimising them keeps them from
# calling instrumented copies of inline functions.
set_source_files_properties(support/Signals.cpp support/Spawn.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-fno-sanitize=thread" SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(cucc-runtime PRIVATE Precompiled.h)
target_compile_options(cucc-runtime PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
# SIMD kernels import libm's functions through the runtime, so it is linked even if unused here.
target_link_libraries(cucc-runtime PRIVATE cucc-math Boost::context Threads::Threads m ${CMAKE_DL_LIBS})
target_link_options(cucc-runtime PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER:--no-as-needed,-Bsymbolic-functions,-z,nodelete,-z,defs)
# With a hidden C++ library of its own, the runtime never calls a program's operator new.
target_link_options(cucc-runtime PRIVATE -static-libstdc++ LINKER:--gc-sections)
# Without a SONAME, a program that is linked through the scripts below records the library's path,
# and so runs without an rpath.
set_target_properties(cucc-runtime PROPERTIES
  NO_SONAME ON LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

set(libraries ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
foreach(script libcudart.so libcudart_static.a libcuda.so libnvidia-ml.so libnvidia-ml.a)
  file(GENERATE OUTPUT ${libraries}/${script}
    CONTENT "INPUT($<$<TARGET_EXISTS:cucc-openmp>:libcucc-openmp.a >libcucc-runtime.so)\n")
endforeach()
file(GENERATE OUTPUT ${libraries}/libcudadevrt.a CONTENT "!<arch>\n")

# dlopen finds these by CUDA's names. They are empty, and only depend on the runtime.
add_library(cucc-driver-name SHARED Empty.cpp)
set_target_properties(cucc-driver-name PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)
add_library(cucc-nvml-name SHARED Empty.cpp)
set_target_properties(cucc-nvml-name PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1)
cucc_link_runtime(cucc-driver-name)
cucc_link_runtime(cucc-nvml-name)
cucc_add_alias(cucc-runtime libcudart.so.${CUCC_CUDA_MAJOR})

set_target_properties(cucc-runtime cucc-driver-name cucc-nvml-name PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN;$ORIGIN/cucc")
