# Finishes the prefix in the build tree, installs it as it is, and packages it.

configure_file(cmake/toolchain.cmake share/cucc/toolchain.cmake COPYONLY)
# CMake knows a toolkit by this directory.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/nvvm/libdevice)

foreach(directory bin include lib64 nvvm share)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${directory} DESTINATION . USE_SOURCE_PERMISSIONS
    COMPONENT prefix PATTERN cucc-opt EXCLUDE)
endforeach()
