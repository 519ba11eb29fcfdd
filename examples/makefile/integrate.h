#pragma once

/// The integral of function() over [0, 1], by the midpoint rule.
double integrate(int steps);

#ifdef __CUDACC__
__device__ double function(double x);
#endif
