// Writes pieces of the two texts as one C++ file, with #line wherever the lines would not match.
#pragma once

#include "cudafe/source/Text.h"

#include <llvm/ADT/ArrayRef.h>

namespace cucc::cudafe::source {

/// A piece of either text or, if `text` is null, a string that the merger has inserted.
struct Item {
  const Text *text = nullptr;
  unsigned piece = 0;
  std::string inserted = {};
  bool isOmitted = false; ///< Only the white space and comments before it are printed.
};

/// Returns the text of `items`. The output keeps the host side's macro definitions, so a macro
/// invocation is left unexpanded only if it expands as it did in `host`.
std::string print(llvm::ArrayRef<Item> items, const Text &host);

} // namespace cucc::cudafe::source
