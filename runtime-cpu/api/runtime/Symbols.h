// Device variables as the ends of copies, for streams and for graphs.
#pragma once

#include "runtime-cpu/memory/Transfer.h"
#include "runtime-cpu/module/Module.h"
#include "runtime-cpu/support/Error.h"

namespace cucc::runtime {

inline const abi::Variable &requireVariable(const void *symbol) {
  const abi::Variable *variable = findVariable(symbol);
  require(variable, cudaErrorInvalidSymbol);
  return *variable;
}

/// `hostKind` is the one kind of copy with the host that this direction allows.
inline char *locateInSymbol(const void *symbol, size_t offset, size_t bytes, cudaMemcpyKind kind,
                            cudaMemcpyKind hostKind) {
  const abi::Variable &variable = requireVariable(symbol);
  require(offset <= variable.bytes && bytes <= variable.bytes - offset);
  require(kind == hostKind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  return static_cast<char *>(variable.address) + offset;
}

inline cudaMemcpy3DParms describeCopyToSymbol(const void *symbol, const void *from, size_t bytes,
                                              size_t offset, cudaMemcpyKind kind) {
  return describeCopy(locateInSymbol(symbol, offset, bytes, kind, cudaMemcpyHostToDevice), from,
                      bytes, kind);
}

inline cudaMemcpy3DParms describeCopyFromSymbol(void *to, const void *symbol, size_t bytes,
                                                size_t offset, cudaMemcpyKind kind) {
  return describeCopy(to, locateInSymbol(symbol, offset, bytes, kind, cudaMemcpyDeviceToHost),
                      bytes, kind);
}

} // namespace cucc::runtime
