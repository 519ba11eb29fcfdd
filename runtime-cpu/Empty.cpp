// The source of libcuda.so.1 and libnvidia-ml.so.1, which only name the runtime as a dependency.
