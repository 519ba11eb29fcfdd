// The source of libcuda.so.1, which only names the runtime as its dependency.
