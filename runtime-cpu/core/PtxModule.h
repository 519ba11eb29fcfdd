// A module that is made from PTX text while the program runs.
#pragma once

#include "runtime-cpu/simd/LoadedImage.h"
#include "runtime-cpu/support/Error.h"

namespace cucc::runtime {

/// Refuses what is not PTX, or is of a later version than cucc knows.
void requirePtx(std::string_view text);

/// `text` may hold several units, each from its own .version directive, and these are linked.
/// Refuses text that cannot be compiled, having put the reason in `log`.
std::string compilePtxImage(std::string_view text, std::string &log);

/// Is registered for as long as it lives, as an object's module is.
class PtxModule {
public:
  /// `image` is what compilePtxImage gave.
  explicit PtxModule(std::string_view image);
  ~PtxModule();

  const abi::Module &code() const { return *reinterpret_cast<const abi::Module *>(loaded.entry()); }

private:
  LoadedImage loaded;
};

} // namespace cucc::runtime
