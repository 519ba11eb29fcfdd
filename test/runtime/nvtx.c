// NVTX works from C, as it does with no profiler attached.
// RUN: gcc -std=c99 -Wall -Wextra -Werror -I%prefix/include %s -o %t && %t
#include <nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>

int main(void) {
  const nvtxEventAttributes_t event = {.version = NVTX_VERSION,
                                       .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE};
  nvtxNameCudaStreamA(NULL, "default");
  nvtxDomainMarkEx(nvtxDomainCreateA("mine"), &event);
  nvtxRangeEnd(nvtxRangeStartA("range"));
  return nvtxRangePushA("nested") != NVTX_NO_PUSH_POP_TRACKING ||
         nvtxRangePop() != NVTX_NO_PUSH_POP_TRACKING;
}
