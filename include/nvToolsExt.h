// NVTX's C interface. Its calls reach CUCC_PROFILE. Without that, or in a program that lacks the
// runtime, they behave as they do beside a GPU when no profiler is attached.
#ifndef CUCC_NVTX3_NVTOOLSEXT_H
#define CUCC_NVTX3_NVTOOLSEXT_H

#include <stddef.h>
#include <stdint.h>
/* Programs rely on the headers that NVIDIA's includes. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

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

// Users' objects store these values and call the function below, so neither may change.
enum {
  kCuccNvtxMark,
  kCuccNvtxRangeStart,
  kCuccNvtxRangeEnd,
  kCuccNvtxRangePush,
  kCuccNvtxRangePop,
  kCuccNvtxRegister,
  kCuccNvtxNameThread,
  kCuccNvtxNameStream,
  kCuccNvtxNameOther
};
/// `object` is a domain, a range, or the object that is being named. Returns `unprofiled` if no
/// profile is being recorded.
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((weak, visibility("default")))
    int64_t __cucc_nvtx(int action, uint64_t object, int messageType, const void *message,
                        int64_t unprofiled);

static __inline__ int64_t cuccNvtx(int action, uint64_t object, int messageType,
                                   const void *message) {
  const int64_t unprofiled =
      action == kCuccNvtxRangePush || action == kCuccNvtxRangePop ? NVTX_NO_PUSH_POP_TRACKING : 0;
#ifdef NVTX_DISABLE
  return (void)object, (void)messageType, (void)message, unprofiled;
#else
  return __cucc_nvtx ? __cucc_nvtx(action, object, messageType, message, unprofiled) : unprofiled;
#endif
}

#define CUCC_NVTX(Result, function, parameters, action, object, messageType, message)              \
  static __inline__ Result function parameters {                                                   \
    return (Result)cuccNvtx(action, (uint64_t)(object), messageType, message);                     \
  }
/// In C, a function without a result cannot return a cast to void.
#define CUCC_NVTX_VOID(Result, function, parameters, action, object, messageType, message)         \
  static __inline__ void function parameters {                                                     \
    cuccNvtx(action, (uint64_t)(object), messageType, message);                                    \
  }
/// Defines the char and wchar_t forms of a function whose last parameter is `text`. The variadic
/// arguments are the parameters before it, each followed by a comma.
#define CUCC_NVTX_TEXT(DEFINE, Result, function, action, object, ...)                              \
  DEFINE(Result, function##A, (__VA_ARGS__ const char *text), action, object,                      \
         NVTX_MESSAGE_TYPE_ASCII, text)                                                            \
  DEFINE(Result, function##W, (__VA_ARGS__ const wchar_t *text), action, object,                   \
         NVTX_MESSAGE_TYPE_UNICODE, text)
#define CUCC_NVTX_NAMER(function, Object, action)                                                  \
  CUCC_NVTX_TEXT(CUCC_NVTX_VOID, void, function, action, object, Object object, )
#define CUCC_NVTX_EVENT(DEFINE, Result, stem)                                                      \
  CUCC_NVTX_TEXT(DEFINE, Result, nvtx##stem, kCuccNvtx##stem, 0, )                                 \
  DEFINE(Result, nvtx##stem##Ex, (const nvtxEventAttributes_t *event), kCuccNvtx##stem, 0,         \
         event ? event->messageType : 0, event ? event->message.ascii : NULL)                      \
  DEFINE(Result, nvtxDomain##stem##Ex,                                                             \
         (nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event), kCuccNvtx##stem, domain, \
         event ? event->messageType : 0, event ? event->message.ascii : NULL)

CUCC_NVTX_EVENT(CUCC_NVTX_VOID, void, Mark)
CUCC_NVTX_EVENT(CUCC_NVTX, nvtxRangeId_t, RangeStart)
CUCC_NVTX_EVENT(CUCC_NVTX, int, RangePush)
CUCC_NVTX(int, nvtxRangePop, (void), kCuccNvtxRangePop, 0, 0, NULL)
CUCC_NVTX(int, nvtxDomainRangePop, (nvtxDomainHandle_t domain), kCuccNvtxRangePop, domain, 0, NULL)
CUCC_NVTX_VOID(void, nvtxRangeEnd, (nvtxRangeId_t range), kCuccNvtxRangeEnd, range, 0, NULL)
CUCC_NVTX_VOID(void, nvtxDomainRangeEnd, (nvtxDomainHandle_t domain, nvtxRangeId_t range),
               kCuccNvtxRangeEnd, range, 0, domain)
CUCC_NVTX_TEXT(CUCC_NVTX, nvtxDomainHandle_t, nvtxDomainCreate, kCuccNvtxRegister, 0, )
CUCC_NVTX_TEXT(CUCC_NVTX, nvtxStringHandle_t, nvtxDomainRegisterString, kCuccNvtxRegister, domain,
               nvtxDomainHandle_t domain, )
CUCC_NVTX_NAMER(nvtxNameOsThread, uint32_t, kCuccNvtxNameThread)
CUCC_NVTX_NAMER(nvtxNameCategory, uint32_t, kCuccNvtxNameOther)
CUCC_NVTX_TEXT(CUCC_NVTX_VOID, void, nvtxDomainNameCategory, kCuccNvtxNameOther,
               ((void)domain, category), nvtxDomainHandle_t domain, uint32_t category, )

// Nothing needs setting up, and names last as long as the process.
static __inline__ void nvtxInitialize(const void *reserved) { (void)reserved; }
static __inline__ void nvtxDomainDestroy(nvtxDomainHandle_t domain) { (void)domain; }

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA

#endif
