// The user's macros configure CCCL, although they are kept out of cucc's own headers.
// RUN: cucc -DTHRUST_WRAPPED_NAMESPACE=mine -c %s -o %t.o
#include <thrust/pair.h>

mine::thrust::pair<int, int> wrapped;
