// Writes pieces of the two texts as one C++ file, with #line wherever the lines would not match.
#pragma once

#include "cudafe/source/Text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

namespace cucc::cudafe::source {

/// A piece of either text, or else the merger's own words.
struct Item {
  const Text *text = nullptr;
  unsigned piece = 0;
  std::string words = {};
  bool isOmitted = false; ///< Only the white space and comments before it are printed.
};

/// `hostUnits` is by place. The output has the host's macros, so only an invocation that expands as
/// it did for the host can be left as it is.
std::string print(llvm::ArrayRef<Item> items, const llvm::StringMap<const Unit *> &hostUnits);

} // namespace cucc::cudafe::source
