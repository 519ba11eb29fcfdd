# Fills the prefix's include/ with our headers and CCCL.

set(CUCC_CCCL_DIR "" CACHE PATH
  "The directory that holds CCCL's cub/, cuda/, nv/ and thrust/; empty to use the system's")

set(source_dir ${PROJECT_SOURCE_DIR}/include)
set(prefix_dir ${PROJECT_BINARY_DIR}/include)

file(GLOB_RECURSE headers RELATIVE ${source_dir} CONFIGURE_DEPENDS ${source_dir}/*)
file(GLOB_RECURSE stale RELATIVE ${prefix_dir} ${prefix_dir}/*)
list(FILTER stale EXCLUDE REGEX "^cccl/")
list(REMOVE_ITEM stale ${headers})
foreach(header IN LISTS stale)
  file(REMOVE ${prefix_dir}/${header})
endforeach()

foreach(header IN LISTS headers)
  add_custom_command(OUTPUT ${prefix_dir}/${header}
    COMMAND ${CMAKE_COMMAND} -E copy ${source_dir}/${header} ${prefix_dir}/${header}
    DEPENDS ${source_dir}/${header} COMMENT "Copying ${header}" VERBATIM)
endforeach()
list(TRANSFORM headers PREPEND ${prefix_dir}/)
add_custom_target(cucc-headers ALL DEPENDS ${headers})

if(CUCC_CCCL_DIR)
  if(NOT EXISTS ${CUCC_CCCL_DIR}/thrust/version.h)
    message(FATAL_ERROR "CUCC_CCCL_DIR (${CUCC_CCCL_DIR}) has no thrust/version.h")
  endif()
  file(COPY ${CUCC_CCCL_DIR}/ DESTINATION ${prefix_dir}/cccl)
else()
  file(REMOVE_RECURSE ${prefix_dir}/cccl)
endif()
