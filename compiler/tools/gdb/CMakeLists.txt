configure_file(cuda_threads.py ${PROJECT_BINARY_DIR}/share/cucc/cuda_threads.py COPYONLY)
configure_file(cucc-gdb ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cucc-gdb COPYONLY)
file(CREATE_LINK cucc-gdb ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cuda-gdb SYMBOLIC)
