// The types of MTGP32.
#include "cucc/random/mtgp32_types.h"
