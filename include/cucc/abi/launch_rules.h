// Optional records that extend abi::Module. Each record is listed among the module's symbols, so an
// object that lacks a record has no rules of that kind.
#ifndef CUCC_LAUNCH_RULES_H
#define CUCC_LAUNCH_RULES_H

#include "objects.h"

namespace cucc {
namespace abi {

/// The symbol name of an array with one LaunchRules for each kernel.
constexpr const char *kLaunchRulesName = "cucc.launch_rules";
struct LaunchRules {
  /// If bit `w` of element `b` is set, the kernel assumes without testing that bit `b` is zero in
  /// the address held by the `w`-th 8-byte word of its parameters.
  uint64_t alignedWords[3];
  Dim3 requiredBlockSize; ///< From .reqntid, or zeros.
};

/// The symbol name of an array with a WorkEstimate, or null, for each kernel.
constexpr const char *kWorkEstimatesName = "cucc.work_estimates";
/// Guesses how many instructions a thread of a launch runs in loops. `builtins` holds that thread's
/// threadIdx, blockIdx, blockDim and gridDim.
using WorkEstimate = float (*)(const void *parameters, const Dim3 *builtins);

/// The symbol name of each AddressByte contains this string.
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
