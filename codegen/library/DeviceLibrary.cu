// The device library: the math functions, libdevice, and the PTX instructions that are defined in
// C++. The build compiles it to bitcode and embeds the bitcode in cucc. linkDeviceLibrary copies
// functions from there into each module that calls them.

#include "codegen/library/Libdevice.cu"
#include "codegen/library/PtxInstructions.cu"
#include "codegen/library/PtxMatrices.cu"
#include "codegen/library/PtxTextures.cu"
#include "codegen/library/PtxWarps.cu"

#pragma clang force_cuda_host_device begin
#include "cucc/math/definitions.inc"
#pragma clang force_cuda_host_device end
