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

# Makes `target` the library that CUDA calls lib`name`, for the linker and for dlopen.
#
# The linker is given scripts that name the target, which has no SONAME. A program then records its
# path, so it runs without an rpath and never finds an installed toolkit's library instead.
function(cucc_stand_in_for target name version)
  foreach(script lib${name}.so lib${name}_static.a)
    file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${script}
      CONTENT "INPUT(lib${target}.so)\n")
  endforeach()
  cucc_add_alias(${target} lib${name}.so.${version})
endfunction()

# Defines the shared library cucc-`name`, which exports only the symbols that match `pattern`. What
# it links statically then never meets a program's own copy. That includes the C++ library, so it
# never calls a program's operator new.
function(cucc_add_isolated_library name pattern)
  set(map ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${map} CONTENT "{ global: extern \"C++\" { ${pattern}; }; local: *; };")
  add_library(cucc-${name} SHARED ${ARGN})
  target_link_options(cucc-${name} PRIVATE -static-libstdc++
    LINKER:--version-script=${map},--gc-sections)
  set_target_properties(cucc-${name} PROPERTIES NO_SONAME ON LINK_DEPENDS ${map} DEFINE_SYMBOL "")
endfunction()

# Links to the runtime by name, which keeps the build tree's path out of `target`.
function(cucc_link_runtime target)
  add_dependencies(${target} cucc-runtime)
  target_link_directories(${target} PRIVATE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  target_link_libraries(${target} PRIVATE -Wl,--no-as-needed -l:libcucc-runtime.so -Wl,--as-needed)
endfunction()
