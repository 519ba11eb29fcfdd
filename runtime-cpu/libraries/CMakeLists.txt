# The CUDA libraries: each is a shared object of its own, on core/LibraryCalls.h.

find_package(Boost CONFIG REQUIRED)

# For support/Handles.h and report().
add_library(cucc-library-support OBJECT ../support/Error.cpp)
target_link_libraries(cucc-library-support PRIVATE Boost::headers)
set_target_properties(cucc-library-support PROPERTIES CXX_VISIBILITY_PRESET hidden)

# Defines cucc-`name` from the .cpp files of the folder `name`. It exports the symbols that match
# EXPORTS, so what LINKS brings in statically never meets a program's own copy. USES names others of
# these libraries. With VERSION, CUDA's names for the library lead to it.
#
# As the runtime, it has no SONAME, and the linker is given scripts: a program then runs without an
# rpath, and never finds an installed toolkit's library instead.
function(cucc_add_cuda_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" VERSION "EXPORTS;LINKS;USES")
  set(target cucc-${name})
  set(libraries ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(${target} SHARED ${sources})
  target_compile_options(${target} PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)

  set(map ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${map} CONTENT "{ global: extern \"C++\" { ${arg_EXPORTS}; }; local: *; };")
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${map},--gc-sections,-Bsymbolic-functions,-z,nodelete,-z,defs)
  set_target_properties(${target} PROPERTIES NO_SONAME ON LINK_DEPENDS ${map}
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")

  # Linking by name keeps the build tree's path out of it.
  target_link_directories(${target} PRIVATE ${libraries})
  foreach(used IN LISTS arg_USES ITEMS runtime)
    add_dependencies(${target} cucc-${used})
    target_link_libraries(${target} PRIVATE -l:libcucc-${used}.so)
  endforeach()
  target_link_libraries(${target} PRIVATE cucc-library-support ${arg_LINKS})

  if(arg_VERSION)
    foreach(script lib${name}.so lib${name}_static.a)
      file(GENERATE OUTPUT ${libraries}/${script} CONTENT "INPUT(lib${target}.so)\n")
    endforeach()
    file(CREATE_LINK lib${target}.so ${libraries}/lib${name}.so.${arg_VERSION} SYMBOLIC)
  endif()
endfunction()
