add_executable(cucc-smi Main.cpp)
find_package(Boost 1.74 CONFIG REQUIRED)
target_link_libraries(cucc-smi PRIVATE Boost::headers)
cucc_link_runtime(cucc-smi)
set_target_properties(cucc-smi PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/../lib64")
cucc_add_alias(cucc-smi __nvcc_device_query)
