find_program(CUCC_CLANG clang++ REQUIRED PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)

# Unoptimised like a user's code, so that it too is given a GPU's arithmetic first.
set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/DeviceLibrary.bc)
add_custom_command(OUTPUT ${bitcode}
  COMMAND ${CUCC_CLANG} -x cuda -std=c++20 --cuda-device-only --offload-arch=sm_80
          --cuda-feature=+ptx88 -nocudainc -nocudalib --cuda-path=/nonexistent -fuse-cuid=none
          -D__CUDACC__ -O2 -Xclang -disable-llvm-passes -ffp-contract=off -fno-strict-aliasing -Wall -Wextra
          -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include -MD -MF ${bitcode}.d
          -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/DeviceLibrary.cu -o ${bitcode}
  DEPENDS DeviceLibrary.cu DEPFILE ${bitcode}.d VERBATIM)

# The linker's own form of embedding, which a compiler cache cannot serve stale.
add_custom_command(OUTPUT DeviceLibrary.o
  COMMAND ${CMAKE_LINKER} -r -m elf_x86_64 -z noexecstack -b binary DeviceLibrary.bc
          -o DeviceLibrary.o
  DEPENDS ${bitcode} VERBATIM)
add_library(cucc-device-library STATIC ${CMAKE_CURRENT_BINARY_DIR}/DeviceLibrary.o)
set_target_properties(cucc-device-library PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(cucc-codegen PRIVATE cucc-device-library)
