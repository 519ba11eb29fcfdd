// The types that CUDA's libraries have in common.
#include "cucc/api/library_types.h"
