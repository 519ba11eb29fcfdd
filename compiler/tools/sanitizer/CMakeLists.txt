add_executable(cucc-sanitizer CommandLine.cpp Main.cpp Sarif.cpp)
target_compile_definitions(cucc-sanitizer PRIVATE CUCC_VERSION="${PROJECT_VERSION}")
target_link_libraries(cucc-sanitizer PRIVATE cucc-llvm-headers LLVMSupport)
target_link_options(cucc-sanitizer PRIVATE LINKER:--gc-sections,--as-needed)
set_target_properties(cucc-sanitizer PROPERTIES SKIP_BUILD_RPATH ON)
add_custom_command(TARGET cucc-sanitizer POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink
  cucc-sanitizer $<TARGET_FILE_DIR:cucc-sanitizer>/compute-sanitizer)
