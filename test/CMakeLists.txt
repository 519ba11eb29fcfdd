find_program(CUCC_LIT NAMES lit-${LLVM_VERSION_MAJOR} lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_custom_target(check
  COMMAND ${CUCC_LIT} -sv --param prefix=${PROJECT_BINARY_DIR}
    --param llvm_tools=${LLVM_TOOLS_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)

add_subdirectory(fuzz EXCLUDE_FROM_ALL)

# .ci/lint loads this into clang-tidy.
add_library(tidy-scope MODULE EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/.ci/TidyScope.cpp)
target_link_libraries(tidy-scope PRIVATE cucc-llvm-headers)
set_target_properties(tidy-scope PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
