// What a module asks of the runtime beyond abi::Module. Each record is among the module's symbols,
// so an object that lacks one has no such rules.
#ifndef CUCC_LAUNCH_RULES_H
#define CUCC_LAUNCH_RULES_H

#include "objects.h"

namespace cucc {
namespace abi {

/// Names an array with an element for each kernel.
constexpr const char *kLaunchRulesName = "cucc.launch_rules";
struct LaunchRules {
  /// Bit `w` of element `b` says that the kernel's code takes bit `b` of the address in the `w`-th
  /// 8 bytes of its parameters to be zero, and does not test it.
  uint64_t alignedWords[3];
  Dim3 requiredBlockSize; ///< From .reqntid, or zeros.
};

/// Is part of the name of each AddressByte.
constexpr const char *kAddressByteName = "cucc.address_byte";
/// A byte of a PTX variable that is initialised with one byte of an address, which no relocation
/// can express.
struct AddressByte {
  uint8_t *byte;
  uint64_t address, shift;
};

} // namespace abi
} // namespace cucc

#endif
