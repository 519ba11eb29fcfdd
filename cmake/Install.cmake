# Finishes the prefix in the build tree, installs the compiler, and packages it all.

configure_file(cmake/toolchain.cmake share/cucc/toolchain.cmake COPYONLY)
# CMake recognises a CUDA toolkit by this directory.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/nvvm/libdevice)
# Build files also look for the headers and libraries where NVIDIA's installer puts them.
set(target_dir ${PROJECT_BINARY_DIR}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux)
file(MAKE_DIRECTORY ${target_dir})
file(CREATE_LINK ../../include ${target_dir}/include SYMBOLIC)
file(CREATE_LINK ../../lib64 ${target_dir}/lib SYMBOLIC)

foreach(directory bin nvvm share targets)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${directory} DESTINATION . USE_SOURCE_PERMISSIONS
    COMPONENT prefix PATTERN cucc-opt EXCLUDE)
endforeach()
install(CODE [[
  if(CMAKE_INSTALL_DO_STRIP)
    execute_process(COMMAND strip bin/cucc bin/cucc-sanitizer lib64/libcucc-jit.so
      lib64/libcucc-nvrtc.so
      WORKING_DIRECTORY $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX} COMMAND_ERROR_IS_FATAL ANY)
  endif()
]] COMPONENT prefix)
install(DIRECTORY docs examples DESTINATION share/doc/cucc COMPONENT prefix)
foreach(package libboost-context-dev libfftw3-dev libjemalloc-dev libllvm${LLVM_VERSION_MAJOR}
    libopenblas64-0-serial libsleef3)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/cucc/licenses
    RENAME ${package} COMPONENT prefix OPTIONAL)
endforeach()

# The tarball also holds the shared libraries that we need and that g++ does not depend on.
install(CODE [[
  file(GLOB binaries ${CMAKE_INSTALL_PREFIX}/bin/cucc  ${CMAKE_INSTALL_PREFIX}/lib64/libcucc-*.so)
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${binaries} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|cucc-.*|gcc_s|m|stdc\\+\\+|z|zstd))\\.so")
  file(INSTALL ${libraries} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib64/cucc FOLLOW_SYMLINK_CHAIN)
]] COMPONENT bundled EXCLUDE_FROM_ALL)

# The .deb also puts the commands on the PATH.
foreach(command cucc cucc-sanitizer)
  file(CREATE_LINK /opt/cucc/bin/${command} ${PROJECT_BINARY_DIR}/${command}-link SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/${command}-link DESTINATION /usr/bin RENAME ${command}
    COMPONENT command EXCLUDE_FROM_ALL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME cucc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "nvcc-like compiler and runtime for CUDA on CPUs")
set(CPACK_PACKAGE_DESCRIPTION "Builds unmodified CUDA projects and runs them without a GPU.")
set(CPACK_PACKAGE_CONTACT "The cucc project")
set(CPACK_STRIP_FILES ON)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
include(CPack)
