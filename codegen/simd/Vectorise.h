#pragma once

#include "codegen/ir/Passes.h"
#include "codegen/simd/analysis/PassOptions.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CodeGen.h>
#include <llvm/Support/MemoryBufferRef.h>

namespace cucc::codegen {

/// What the SIMD passes work on.
struct SimdUnit {
  llvm::Module &module() const { return ir; }
  llvm::StringRef name() const { return options.kernel; }

  llvm::Module &ir;
  const PassOptions &options;
};

/// From portable IR to one function that runs whole blocks of one kernel. An error from a pass is
/// the reason why the kernel stays on fibers.
Pipeline<SimdUnit> simdPasses();

struct SimdKernel {
  std::unique_ptr<llvm::Module> module;
  std::string remark; ///< Its regions and their widths, in words.
};

/// Compiles one kernel of portable IR for one block shape. An error says why it cannot be.
llvm::Expected<SimdKernel> vectorise(llvm::MemoryBufferRef bitcode, llvm::LLVMContext &context,
                                     const PassOptions &options);
llvm::Expected<SimdKernel> vectorise(llvm::Expected<std::unique_ptr<llvm::Module>> module,
                                     const PassOptions &options);

/// The machine code for the module of a SimdKernel.
llvm::SmallString<0> emitMachineCode(llvm::Module &module, const Target &target,
                                     llvm::CodeGenFileType type);

} // namespace cucc::codegen
