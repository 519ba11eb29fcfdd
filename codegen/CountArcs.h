#pragma once

#include <llvm/IR/Module.h>

#include <string>
#include <vector>

namespace cucc::codegen {

/// One function's control flow. Block 0 is its entry and block 1 its exit, as gcov expects.
struct CountedFunction {
  struct Block {
    std::vector<unsigned> successors; ///< Arcs use consecutive counters, in this order.
    std::vector<unsigned> lines;
  };
  std::string name, file;
  unsigned line;
  bool isArtificial;
  std::vector<Block> blocks;
};

/// The functions of one module, whose counters lie in order in the variable `counters`.
struct CountedModule {
  std::string counters;
  std::vector<CountedFunction> functions;
};

struct CountingOptions {
  std::string counters;      ///< The name to give the array of counters.
  std::string skippedFolder; ///< Functions defined under this folder are not counted.
  bool isAtomic;
};

/// Makes each function that has line information count how often it takes each arc.
CountedModule countArcs(llvm::Module &module, const CountingOptions &options);

} // namespace cucc::codegen
