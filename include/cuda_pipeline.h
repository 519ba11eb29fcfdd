// Programs include this for the C interface; the C++ one is in libcu++.
#include "cuda_pipeline_primitives.h"
