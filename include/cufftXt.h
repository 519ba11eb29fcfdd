/* cuFFT's extensions: other precisions, callbacks, and transforms over several devices. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cudalibxt.h"
#include "cufft.h"

typedef enum cufftXtSubFormat_t {
  CUFFT_XT_FORMAT_INPUT,
  CUFFT_XT_FORMAT_OUTPUT,
  CUFFT_XT_FORMAT_INPLACE,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED,
  CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
  CUFFT_XT_FORMAT_DISTRIBUTED_INPUT,
  CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT,
  CUFFT_FORMAT_UNDEFINED
} cufftXtSubFormat;
typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE,
  CUFFT_COPY_DEVICE_TO_HOST,
  CUFFT_COPY_DEVICE_TO_DEVICE,
  CUFFT_COPY_UNDEFINED
} cufftXtCopyType;
typedef enum cufftXtWorkAreaPolicy_t {
  CUFFT_WORKAREA_MINIMAL,
  CUFFT_WORKAREA_USER,
  CUFFT_WORKAREA_PERFORMANCE
} cufftXtWorkAreaPolicy;
typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX,
  CUFFT_CB_LD_COMPLEX_DOUBLE,
  CUFFT_CB_LD_REAL,
  CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX,
  CUFFT_CB_ST_COMPLEX_DOUBLE,
  CUFFT_CB_ST_REAL,
  CUFFT_CB_ST_REAL_DOUBLE,
  CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

typedef enum cufftXtQueryType_t { CUFFT_QUERY_1D_FACTORS, CUFFT_QUERY_UNDEFINED } cufftXtQueryType;
typedef struct cufftXt1dFactors_t {
  long long size, stringCount, stringLength, substringLength, factor1, factor2;
  long long stringMask, substringMask, factor1Mask, factor2Mask;
  int stringShift, substringShift, factor1Shift, factor2Shift;
} cufftXt1dFactors;

#define CUCC_CALLBACKS(letter, T)                                                                  \
  typedef T (*cufftCallbackLoad##letter)(void *input, size_t offset, void *info, void *shared);    \
  typedef void (*cufftCallbackStore##letter)(void *output, size_t offset, T element, void *info,   \
                                             void *shared);                                        \
  typedef T (*cufftJITCallbackLoad##letter)(void *input, unsigned long long offset, void *info,    \
                                            void *shared);                                         \
  typedef void (*cufftJITCallbackStore##letter)(void *output, unsigned long long offset,           \
                                                T element, void *info, void *shared);
CUCC_CALLBACKS(C, cufftComplex)
CUCC_CALLBACKS(Z, cufftDoubleComplex)
CUCC_CALLBACKS(R, cufftReal)
CUCC_CALLBACKS(D, cufftDoubleReal)
#undef CUCC_CALLBACKS

#define CUCC_FFT_TYPED                                                                             \
  int rank, long long *n, long long *inembed, long long istride, long long idist,                  \
      cudaDataType inputType, long long *onembed, long long ostride, long long odist,              \
      cudaDataType outputType, long long batch, size_t *workSize, cudaDataType executionType

CUCC_BEGIN_C

cufftResult cufftXtMakePlanMany(cufftHandle plan, CUCC_FFT_TYPED);
cufftResult cufftXtGetSizeMany(cufftHandle plan, CUCC_FFT_TYPED);
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction);
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy,
                                     size_t *workSize);

cufftResult cufftXtSetCallback(cufftHandle plan, void **callbacks, cufftXtCallbackType type,
                               void **infos);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);
cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes);
cufftResult cufftXtSetJITCallback(cufftHandle plan, const char *symbol, const void *fatbin,
                                  size_t bytes, cufftXtCallbackType type, void **infos);

cufftResult cufftXtSetGPUs(cufftHandle plan, int count, int *devices);
cufftResult cufftXtSetWorkArea(cufftHandle plan, void **workAreas);
cufftResult cufftXtMalloc(cufftHandle plan, cudaLibXtDesc **array, cufftXtSubFormat format);
cufftResult cufftXtFree(cudaLibXtDesc *array);
cufftResult cufftXtMemcpy(cufftHandle plan, void *to, void *from, cufftXtCopyType type);
cufftResult cufftXtExecDescriptor(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output,
                                  int direction);
cufftResult cufftXtExecDescriptorC2C(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output,
                                     int direction);
cufftResult cufftXtExecDescriptorZ2Z(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output,
                                     int direction);

/* These return CUFFT_NOT_SUPPORTED. */
cufftResult cufftXtExecDescriptorR2C(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output);
cufftResult cufftXtExecDescriptorC2R(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output);
cufftResult cufftXtExecDescriptorD2Z(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output);
cufftResult cufftXtExecDescriptorZ2D(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output);
cufftResult cufftXtQueryPlan(cufftHandle plan, void *answer, cufftXtQueryType query);

CUCC_END_C

#endif
