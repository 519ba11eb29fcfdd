add_library(cucc-nvrtc SHARED Api.cpp Build.cpp Options.cpp)
target_link_libraries(cucc-nvrtc PRIVATE ${CMAKE_DL_LIBS})
# With a hidden C++ library of its own, it never calls a program's operator new.
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: nvrtc*; local: *; };")
target_link_options(cucc-nvrtc PRIVATE -static-libstdc++
  LINKER:--gc-sections,--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
# As with the runtime, a program that is linked through the scripts records the library's path.
set_target_properties(cucc-nvrtc PROPERTIES NO_SONAME ON CXX_VISIBILITY_PRESET hidden)
foreach(script libnvrtc.so libnvrtc_static.a)
  file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${script}
    CONTENT "INPUT(libcucc-nvrtc.so)\n")
endforeach()
# What dlopen finds by CUDA's name.
cucc_add_alias(cucc-nvrtc libnvrtc.so.${CUCC_CUDA_MAJOR})
