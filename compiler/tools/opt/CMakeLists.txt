add_executable(cucc-opt Main.cpp)
target_link_libraries(cucc-opt PRIVATE cucc-codegen LLVM)
