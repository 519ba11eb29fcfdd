// The channel format that belongs to a C++ type.
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
namespace cucc {
constexpr cudaChannelFormatDesc channelFormat(int channels, int bits, cudaChannelFormatKind kind) {
  return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
}
} // namespace cucc

template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return {0, 0, 0, 0, cudaChannelFormatKindNone};
}

#define CUCC_CHANNEL_FORMAT(T, channels, kind)                                                     \
  template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<T>() {                            \
    return cucc::channelFormat(channels, 8 * sizeof(T) / (channels), cudaChannelFormatKind##kind); \
  }
#define CUCC_CHANNEL_FORMATS(stem, T, kind)                                                        \
  CUCC_CHANNEL_FORMAT(T, 1, kind)                                                                  \
  CUCC_CHANNEL_FORMAT(stem##1, 1, kind)                                                            \
  CUCC_CHANNEL_FORMAT(stem##2, 2, kind)                                                            \
  CUCC_CHANNEL_FORMAT(stem##4, 4, kind)

#ifdef __CHAR_UNSIGNED__
CUCC_CHANNEL_FORMAT(char, 1, Unsigned)
#else
CUCC_CHANNEL_FORMAT(char, 1, Signed)
#endif
CUCC_CHANNEL_FORMATS(char, signed char, Signed)
CUCC_CHANNEL_FORMATS(uchar, unsigned char, Unsigned)
CUCC_CHANNEL_FORMATS(short, short, Signed)
CUCC_CHANNEL_FORMATS(ushort, unsigned short, Unsigned)
CUCC_CHANNEL_FORMATS(int, int, Signed)
CUCC_CHANNEL_FORMATS(uint, unsigned int, Unsigned)
CUCC_CHANNEL_FORMATS(float, float, Float)

#undef CUCC_CHANNEL_FORMAT
#undef CUCC_CHANNEL_FORMATS

/// The format of a kind that fixes its channels.
template <cudaChannelFormatKind kKind> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  // The kinds from NV12 on, in the order of their enumeration.
  constexpr unsigned char kChannels[] = {3, 1, 2, 4, 1, 2, 4, 1, 2, 4, 1, 2, 4, 4,
                                         4, 4, 4, 4, 4, 1, 1, 2, 2, 3, 3, 4, 4};
  constexpr unsigned kIndex = unsigned(kKind) - unsigned(cudaChannelFormatKindNV12);
  constexpr bool kIsWide = (kKind >= cudaChannelFormatKindUnsignedNormalized16X1 &&
                            kKind <= cudaChannelFormatKindUnsignedNormalized16X4) ||
                           (kKind >= cudaChannelFormatKindSignedNormalized16X1 &&
                            kKind <= cudaChannelFormatKindSignedNormalized16X4) ||
                           kKind == cudaChannelFormatKindUnsignedBlockCompressed6H ||
                           kKind == cudaChannelFormatKindSignedBlockCompressed6H;
  if (kKind == cudaChannelFormatKindUnsignedNormalized1010102)
    return {10, 10, 10, 2, kKind};
  if (kIndex >= sizeof kChannels)
    return cudaCreateChannelDesc<void>();
  return cucc::channelFormat(kChannels[kIndex % sizeof kChannels], kIsWide ? 16 : 8, kKind);
}
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
  return cudaCreateChannelDesc<cudaChannelFormatKindNV12>();
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return cucc::channelFormat(1, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return cucc::channelFormat(2, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return cucc::channelFormat(4, 16, cudaChannelFormatKindFloat);
}
#endif

#endif
