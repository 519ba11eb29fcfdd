cmake_minimum_required(VERSION 3.25)
project(host-only LANGUAGES CXX)
find_package(CUDAToolkit REQUIRED)

file(WRITE ${PROJECT_BINARY_DIR}/answer.cpp "int answer() { return 42; }")
add_executable(main ../main.cpp ${PROJECT_BINARY_DIR}/answer.cpp)
target_link_libraries(main PRIVATE CUDA::cudart_static)
