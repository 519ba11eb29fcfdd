// What is compiled to bitcode and built into cucc, for linkDeviceLibrary.

#include "codegen/library/PtxInstructions.cu"
#include "codegen/library/PtxMatrices.cu"
#include "codegen/library/PtxTextures.cu"

#pragma clang force_cuda_host_device begin
#include "cucc/math/definitions.h"
#pragma clang force_cuda_host_device end
