// The runtime's own copy of the math functions, for code that does not inline them.

#include "cucc/math/definitions.inc"
