// The C and C++ headers that nvcc includes in every CUDA file.
#ifndef CUCC_STANDARD_HEADERS_H
#define CUCC_STANDARD_HEADERS_H

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <limits>
#include <new>
#include <type_traits>
#include <utility>

#endif
