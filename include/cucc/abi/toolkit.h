// The release of CUDA that cucc presents itself as. The build reads kCudaMajor for the names of the
// libraries. CUDA_VERSION and CUDART_VERSION repeat the release, because users' build systems read
// them as text; the runtime checks that they agree.
#ifndef CUCC_ABI_TOOLKIT_H
#define CUCC_ABI_TOOLKIT_H

namespace cucc::abi {

constexpr unsigned kCudaMajor = 13, kCudaMinor = 0, kCudaBuild = 88;
/// The first release of the driver that this toolkit accepts.
constexpr const char *kDriverRelease = "580.0";
/// The version of the PTX that we write, as Clang spells it: 88 for 8.8.
constexpr unsigned kWrittenPtxVersion = 88;
/// Modules with a later major version of PTX are refused.
constexpr int kNewestPtxMajor = 9;

} // namespace cucc::abi

#endif
