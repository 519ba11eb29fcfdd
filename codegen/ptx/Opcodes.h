// The handlers that translate PTX instructions, and the helpers that they share. A handler builds
// IR itself if the instruction is close to one of LLVM's. Otherwise, and wherever CUDA has a
// function with the same meaning, it calls a C++ definition in codegen/library/.
#pragma once

#include "codegen/ptx/Operation.h"

namespace cucc::ptx {

/// Emits `instruction`. Returns an error message, or "" on success.
std::string translateInstruction(Translator &translator, const Instruction &instruction);

/// Common lists of choices, for Operation::type and Operation::modifier.
inline constexpr llvm::StringLiteral kIntegers = "u16 u32 u64 s16 s32 s64",
                                     kFloats = "f32 f64 f16 f16x2 bf16 bf16x2",
                                     kRoundings = "rn rz rm rp";

/// Converts a scalar of any floating-point type to a float. A double stays a double.
llvm::Value *widenFloat(Operation &op, llvm::Value *value, DataType type, bool flush = false);
/// Rounds a float or a double to a scalar `type`.
llvm::Value *narrowFloat(Operation &op, llvm::Value *value, DataType type,
                         llvm::StringRef rounding = "rn");
/// Applies the modifier `limit`, which is "sat", "relu" or "", to a float or a double.
llvm::Value *limitFloat(Operation &op, llvm::Value *value, llvm::StringRef limit);
/// Returns CUDA's name for a rounding modifier, such as "rd" for "rm". No modifier means "rn".
llvm::StringRef roundingSuffix(llvm::StringRef rounding);
/// Applies the operation `name`, which is "and", "or" or "xor".
llvm::Value *applyLogic(Operation &op, llvm::StringRef name, llvm::Value *a, llvm::Value *b);
/// Returns the atomicrmw operation for a modifier of atom, red or sured.
llvm::AtomicRMWInst::BinOp atomicOpcode(llvm::StringRef name, DataType type);

using Handler = void(Operation &);

// IntegerInstructions.cpp
Handler integerAdd, integerMultiply, integerDivide, integerMinMax, integerNegate, sumOfDifferences,
    dotProduct;
// BitInstructions.cpp
Handler logic, lookUpLogic, shift, funnelShift, countBits, findBit, extractBits, insertBits,
    bitMask, extendBits, findNthSet, permuteBytes;
// FloatInstructions.cpp
Handler floatArithmetic, floatMinMax, floatSign, floatApproximation, testFloat;
// CompareInstructions.cpp
Handler compare, select, selectBySign;
// ConvertInstructions.cpp
Handler move, convert, convertAddress, testAddress;
// MemoryInstructions.cpp
Handler load, store, atomic, fence, copyAsync, cacheHint, createPolicy, manageStack;
// ControlInstructions.cpp
Handler branch, branchByIndex, returnToCaller, stop, profilerEvent;
// CallInstruction.cpp
Handler callFunction;
// TextureInstructions.cpp
Handler fetchTexel, accessSurface, reduceOnSurface, queryImage, testImageType;
// SyncInstructions.cpp
Handler sleep, barrier, mbarrier, shuffle, vote, matchValues, reduceInWarp, activeMask;
// MatrixInstructions.cpp
Handler loadMatrix, transposeMatrix, multiplyMatrices, warpMatrix;
// VideoInstructions.cpp
Handler scalarVideo, videoMultiplyAdd, packedVideo;

} // namespace cucc::ptx
