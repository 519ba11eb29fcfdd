# Gives the build tree the shape of the installed prefix, and our files the names that CUDA's have.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)

set(toolkit_header ${PROJECT_SOURCE_DIR}/include/cucc/abi/toolkit.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${toolkit_header})
file(STRINGS ${toolkit_header} declaration REGEX "kCudaMajor = ")
string(REGEX MATCH "[0-9]+" CUCC_CUDA_MAJOR "${declaration}")

# Puts a symbolic link named `alias` beside the file of `target`.
function(cucc_add_alias target alias)
  add_custom_command(TARGET ${target} POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink
    $<TARGET_FILE_NAME:${target}> $<TARGET_FILE_DIR:${target}>/${alias})
endfunction()

# Links to the runtime by name, which keeps the build tree's path out of `target`.
function(cucc_link_runtime target)
  add_dependencies(${target} cucc-runtime)
  target_link_directories(${target} PRIVATE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  target_link_libraries(${target} PRIVATE -Wl,--no-as-needed -l:libcucc-runtime.so -Wl,--as-needed)
endfunction()
