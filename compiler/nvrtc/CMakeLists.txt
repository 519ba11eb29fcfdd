cucc_add_llvm_library(cucc-nvrtc-core cucc-llvm-pch Build.cpp Options.cpp PreambleCache.cpp)
target_link_libraries(cucc-nvrtc-core PRIVATE cucc-driver cucc-cudafe)

cucc_add_isolated_library(nvrtc "nvrtc*; nvPTXCompiler*" Api.cpp NoDestructors.cpp PtxCompiler.cpp
  ../NoPolly.cpp)
target_include_directories(cucc-nvrtc SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(cucc-nvrtc PRIVATE $<LINK_ONLY:cucc-nvrtc-core>)
# The library stays loaded, because a program's signal handler may call one of ours.
target_link_options(cucc-nvrtc PRIVATE $<TARGET_PROPERTY:cucc-cudafe,INTERFACE_LINK_OPTIONS>
  LINKER:--as-needed,-z,nodelete)
set_target_properties(cucc-nvrtc PROPERTIES CXX_VISIBILITY_PRESET hidden SKIP_BUILD_RPATH ON)
cucc_stand_in_for(cucc-nvrtc nvrtc ${CUCC_CUDA_MAJOR})
file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libnvptxcompiler_static.a
  CONTENT "INPUT(libcucc-nvrtc.so)\n")

add_executable(cucc-nvrtc-precompile Precompile.cpp)
add_dependencies(cucc-nvrtc-precompile cucc-nvrtc)
target_link_directories(cucc-nvrtc-precompile PRIVATE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
target_link_libraries(cucc-nvrtc-precompile PRIVATE -l:libcucc-nvrtc.so)
set_target_properties(cucc-nvrtc-precompile PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)

set(preludes ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cucc/nvrtc)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*)
add_custom_command(OUTPUT preludes.stamp
  COMMAND ${CMAKE_COMMAND} -E make_directory ${preludes}
  COMMAND cucc-nvrtc-precompile
  COMMAND ${CMAKE_COMMAND} -E touch preludes.stamp
  DEPENDS cucc-nvrtc cucc-nvrtc-precompile cucc-headers ${headers} VERBATIM)
add_custom_target(cucc-nvrtc-preludes ALL DEPENDS preludes.stamp)
