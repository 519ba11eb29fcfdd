file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(Main|NoPolly).cpp$")
cucc_add_llvm_library(cucc-driver cucc-llvm-pch ${sources})
set_property(SOURCE Toolkit.cpp PROPERTY COMPILE_DEFINITIONS CUCC_VERSION="${PROJECT_VERSION}")

# With static LLVM the command starts in 3 ms, not 13, and a package needs no LLVM beside it.
llvm_map_components_to_libnames(llvm_libraries coverage frontenddriver frontendhlsl frontendopenmp
  lto nvptxcodegen option passes plugins windowsdriver x86asmparser x86codegen)
set_property(TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES LLVMSupport) # See NoPolly.cpp.
set(clang_libraries ${CLANG_EXPORTED_TARGETS})
list(FILTER clang_libraries INCLUDE REGEX "^clang[A-Z]")
foreach(library IN LISTS clang_libraries)
  get_property(dependencies TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM dependencies REPLACE "^LLVM$" "${llvm_libraries}")
  set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES ${dependencies})
endforeach()

add_executable(cucc Main.cpp NoPolly.cpp)
target_link_libraries(cucc PRIVATE cucc-driver cucc-cudafe ${CUCC_JEMALLOC})
target_link_options(cucc PRIVATE -no-pie LINKER:--as-needed)
set_target_properties(cucc PROPERTIES SKIP_BUILD_RPATH ON)
cucc_add_alias(cucc nvcc)
add_custom_command(TARGET cucc POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink ../../bin/cucc
  ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cucc/cudafe)

# The top-level file adds tools/smi, which is built without LLVM too.
foreach(part nvrtc openmp tools/gdb tools/opt tools/sanitizer)
  add_subdirectory(${part})
endforeach()
