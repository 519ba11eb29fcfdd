# CPack reads this for each kind of package: both hold the prefix, and one component more.

if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/cucc)
  set(component command)
else()
  set(component bundled)
endif()
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
set(CPACK_INSTALL_CMAKE_PROJECTS ${build} cucc prefix / ${build} cucc ${component} /)
