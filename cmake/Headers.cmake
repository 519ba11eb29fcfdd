# Fills the prefix's include/ with our headers and CCCL.

set(source_dir ${PROJECT_SOURCE_DIR}/include)
set(prefix_dir ${PROJECT_BINARY_DIR}/include)

include(${CMAKE_CURRENT_LIST_DIR}/ForwardingHeaders.cmake)

file(GLOB_RECURSE headers RELATIVE ${source_dir} CONFIGURE_DEPENDS ${source_dir}/*)
file(GLOB_RECURSE stale RELATIVE ${prefix_dir} ${prefix_dir}/*)
list(FILTER stale EXCLUDE REGEX "^(cccl/|(cub|cuda|nv|thrust)$)")
list(REMOVE_ITEM stale ${headers} ${forwarding_headers} cudaTypedefs.h)
foreach(header IN LISTS stale)
  file(REMOVE ${prefix_dir}/${header})
endforeach()

foreach(header IN LISTS headers)
  add_custom_command(OUTPUT ${prefix_dir}/${header}
    COMMAND ${CMAKE_COMMAND} -E copy ${source_dir}/${header} ${prefix_dir}/${header}
    DEPENDS ${source_dir}/${header} COMMENT "Copying ${header}" VERBATIM)
endforeach()
list(TRANSFORM headers PREPEND ${prefix_dir}/)

file(GLOB tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime-cpu/api/*.cpp)
list(APPEND tables ${source_dir}/cucc/api/unsupported_functions.def)
add_custom_command(OUTPUT ${prefix_dir}/cudaTypedefs.h
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${tables}" -DOUTPUT=${prefix_dir}/cudaTypedefs.h
          -P ${CMAKE_CURRENT_LIST_DIR}/DriverTypedefs.cmake
  DEPENDS ${tables} ${CMAKE_CURRENT_LIST_DIR}/DriverTypedefs.cmake VERBATIM)
add_custom_target(cucc-headers ALL DEPENDS ${headers} ${prefix_dir}/cudaTypedefs.h)

find_path(CUCC_CCCL_DIR thrust/version.h PATHS /usr/include PATH_SUFFIXES cccl NO_DEFAULT_PATH
  DOC "The directory that holds CCCL's cub/, cuda/, nv/ and thrust/")
set(cccl_packages cccl cub libcudacxx thrust)
if(NOT CUCC_CCCL_DIR STREQUAL CUCC_COPIED_CCCL_DIR)
  list(TRANSFORM cccl_packages PREPEND ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/ OUTPUT_VARIABLE copies)
  file(REMOVE_RECURSE ${prefix_dir}/cccl ${copies})
  set(CUCC_COPIED_CCCL_DIR ${CUCC_CCCL_DIR} CACHE INTERNAL "")
endif()
if(NOT CUCC_CCCL_DIR)
  message(NOTICE "Programs will have no Thrust, CUB or libcu++: set CUCC_CCCL_DIR")
  return()
endif()

foreach(library cub cuda nv thrust)
  file(COPY ${CUCC_CCCL_DIR}/${library} DESTINATION ${prefix_dir}/cccl)
  # Toolkits before CUDA 13 have CCCL at the top of include/, and build files look for it there.
  file(CREATE_LINK cccl/${library} ${prefix_dir}/${library} SYMBOLIC)
endforeach()
# CCCL installs its headers in include/ or in include/cccl/, depending on its release.
string(REGEX REPLACE "/include(/cccl)?/?$" "" cccl_prefix ${CUCC_CCCL_DIR})
list(TRANSFORM cccl_packages PREPEND ${cccl_prefix}/lib/cmake/)
file(GLOB packages ${cccl_packages})
file(COPY ${packages} DESTINATION ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake)
