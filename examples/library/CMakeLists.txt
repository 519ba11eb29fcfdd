# A CUDA library with C++ and Python tests. Nothing here mentions cucc:
#
#   cmake -S . -B build --toolchain <prefix>/share/cucc/toolchain.cmake
#   cmake --build build && ctest --test-dir build -j16
cmake_minimum_required(VERSION 3.25)
project(vectors LANGUAGES CXX CUDA)
enable_testing()

set(CMAKE_CXX_STANDARD 17)
find_package(CUDAToolkit REQUIRED)
find_package(GTest REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

add_library(vectors SHARED src/vectors.cu)
target_include_directories(vectors PUBLIC include)

add_executable(vectors_test test/vectors_test.cpp)
target_link_libraries(vectors_test PRIVATE vectors CUDA::cudart GTest::gtest_main)
include(GoogleTest)
gtest_discover_tests(vectors_test)

# One extension wraps the library; the other has a kernel of its own.
pybind11_add_module(pyvectors NO_EXTRAS python/pyvectors.cpp)
target_link_libraries(pyvectors PRIVATE vectors)
pybind11_add_module(pysquares NO_EXTRAS python/pysquares.cu)

add_test(NAME pytest
  COMMAND Python::Interpreter -B -m pytest -p no:cacheprovider ${PROJECT_SOURCE_DIR}/python)
set_tests_properties(pytest PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR})
