// The rounding modes that device functions take.
#ifndef CUCC_DEVICE_TYPES_H
#define CUCC_DEVICE_TYPES_H

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

#endif
