cucc_add_isolated_library(nvrtc "nvrtc*" Api.cpp Build.cpp Options.cpp)
target_link_libraries(cucc-nvrtc PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(cucc-nvrtc PROPERTIES CXX_VISIBILITY_PRESET hidden)
cucc_stand_in_for(cucc-nvrtc nvrtc ${CUCC_CUDA_MAJOR})
