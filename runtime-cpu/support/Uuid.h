// Formats a device's UUID as CUDA_VISIBLE_DEVICES and cucc-smi spell it.
#pragma once

#include "driver_types.h"

#include <cstdio>
#include <string>

namespace cucc::runtime {

inline std::string uuidText(const cudaUUID_t &uuid) {
  std::string text = "GPU";
  for (const char byte : uuid.bytes) {
    char digits[3];
    snprintf(digits, sizeof digits, "%02x", static_cast<unsigned char>(byte));
    text += digits;
  }
  for (const size_t dash : {3, 12, 17, 22, 27})
    text.insert(dash, 1, '-');
  return text;
}

} // namespace cucc::runtime
