// Device code may narrow a pointer to an integer with each kind of cast, in templates too.
// RUN: cucc -c %s -o %t.o

__device__ int functional(int *pointer) { return int(pointer); }
__device__ int named(int *pointer) { return reinterpret_cast<int>(pointer); }

template <class T> __device__ int dependent(T pointer) { return reinterpret_cast<int>(pointer); }
template __device__ int dependent(int *);
