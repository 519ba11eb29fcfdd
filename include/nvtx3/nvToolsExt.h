// NVTX's C interface. Its calls only speak to a profiler, and behave here as they do beside a GPU
// when none is attached.
#ifndef CUCC_NVTX3_NVTOOLSEXT_H
#define CUCC_NVTX3_NVTOOLSEXT_H

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

// C wants a name for each parameter.
#define CUCC_NVTX_PARAMETER(Type, name) Type name __attribute__((unused))
#define CUCC_NVTX_1(Result, function, result, A)                                                   \
  static __inline__ Result function(CUCC_NVTX_PARAMETER(A, a)) { return result; }
#define CUCC_NVTX_2(Result, function, result, A, B)                                                \
  static __inline__ Result function(CUCC_NVTX_PARAMETER(A, a), CUCC_NVTX_PARAMETER(B, b)) {        \
    return result;                                                                                 \
  }
/// For names of both widths.
#define CUCC_NVTX_NAMER(function, Object)                                                          \
  CUCC_NVTX_2(void, function##A, , Object, const char *)                                           \
  CUCC_NVTX_2(void, function##W, , Object, const wchar_t *)
#define CUCC_NVTX_EVENT(Result, stem, result)                                                      \
  CUCC_NVTX_1(Result, nvtx##stem##A, result, const char *)                                         \
  CUCC_NVTX_1(Result, nvtx##stem##W, result, const wchar_t *)                                      \
  CUCC_NVTX_1(Result, nvtx##stem##Ex, result, const nvtxEventAttributes_t *)                       \
  CUCC_NVTX_2(Result, nvtxDomain##stem##Ex, result, nvtxDomainHandle_t,                            \
              const nvtxEventAttributes_t *)
#define CUCC_NVTX_DOMAINS(width, Character)                                                        \
  CUCC_NVTX_1(nvtxDomainHandle_t, nvtxDomainCreate##width, NULL, const Character *)                \
  CUCC_NVTX_2(nvtxStringHandle_t, nvtxDomainRegisterString##width, NULL, nvtxDomainHandle_t,       \
              const Character *)                                                                   \
  static __inline__ void nvtxDomainNameCategory##width(                                            \
      CUCC_NVTX_PARAMETER(nvtxDomainHandle_t, domain), CUCC_NVTX_PARAMETER(uint32_t, category),    \
      CUCC_NVTX_PARAMETER(const Character *, name)) {}

CUCC_NVTX_EVENT(void, Mark, )
CUCC_NVTX_EVENT(nvtxRangeId_t, RangeStart, 0)
CUCC_NVTX_EVENT(int, RangePush, NVTX_NO_PUSH_POP_TRACKING)
CUCC_NVTX_DOMAINS(A, char)
CUCC_NVTX_DOMAINS(W, wchar_t)
CUCC_NVTX_NAMER(nvtxNameCategory, uint32_t)
CUCC_NVTX_NAMER(nvtxNameOsThread, uint32_t)
CUCC_NVTX_1(void, nvtxInitialize, , const void *)
CUCC_NVTX_1(void, nvtxRangeEnd, , nvtxRangeId_t)
CUCC_NVTX_2(void, nvtxDomainRangeEnd, , nvtxDomainHandle_t, nvtxRangeId_t)
CUCC_NVTX_1(void, nvtxDomainDestroy, , nvtxDomainHandle_t)
CUCC_NVTX_1(int, nvtxDomainRangePop, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainHandle_t)
static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }

#endif
