// What cucc's headers get under NVRTC in place of each header of the C and C++ libraries.
#ifndef CUCC_NVRTC_TYPES_H
#define CUCC_NVRTC_TYPES_H

#define NULL 0

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long clock_t;

namespace cucc {
/// A program may declare these names itself, so the front end shows them only to our headers. The
/// types are those that libcu++ chooses under NVRTC.
inline namespace integers {
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t, intptr_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t, uintptr_t;
} // namespace integers
} // namespace cucc

#endif
