cucc_add_llvm_library(cucc-driver cucc-llvm-pch
  Architecture.cpp CommandLine.cpp CudaStep.cpp Execute.cpp Flags.cpp Plan.cpp Toolkit.cpp)
set_property(SOURCE Toolkit.cpp PROPERTY COMPILE_DEFINITIONS CUCC_VERSION="${PROJECT_VERSION}")

add_executable(cucc Main.cpp)
target_link_libraries(cucc PRIVATE cucc-driver cucc-cudafe)
add_custom_command(TARGET cucc POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink cucc $<TARGET_FILE_DIR:cucc>/nvcc)

add_subdirectory(openmp)
