cmake_minimum_required(VERSION 3.25)
project(cucc VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

add_compile_options(-Wall -Wextra)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

include(cmake/Prefix.cmake)
include(cmake/Headers.cmake)
add_subdirectory(runtime-cpu)
add_subdirectory(compiler/tools/smi)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/lib64 DESTINATION .
  USE_SOURCE_PERMISSIONS COMPONENT prefix)

option(CUCC_RUNTIME_ONLY "Build only what the C++ source output needs, without LLVM" OFF)
if(CUCC_RUNTIME_ONLY)
  return()
endif()

include(cmake/LlvmTargets.cmake)
foreach(part codegen cudafe compiler runtime-cpu/libraries test)
  add_subdirectory(${part})
endforeach()
include(cmake/AbsentLibraries.cmake)
include(cmake/Install.cmake)
