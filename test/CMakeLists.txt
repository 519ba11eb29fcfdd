find_program(CUCC_LIT NAMES lit-${LLVM_VERSION_MAJOR} lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_custom_target(check
  COMMAND ${CUCC_LIT} -sv --param prefix=${PROJECT_BINARY_DIR}
    --param llvm_tools=${LLVM_TOOLS_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)

add_subdirectory(fuzz EXCLUDE_FROM_ALL)
