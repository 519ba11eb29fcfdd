// Reads nvcc's command-line syntax against the option table.
#pragma once

#include "compiler/OptionTable.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace cucc::driver {

using Strings = std::vector<std::string>;

/// One use of an option. A list of values counts as one use for each.
struct Argument {
  Option option;
  std::string value;
};

class CommandLine {
public:
  /// Also reads NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS and options files. Exits if any is wrong.
  explicit CommandLine(Strings words);

  /// Returns the uses of any of `options`, in order.
  std::vector<Argument> all(std::initializer_list<Option> options) const;
  Strings values(Option option) const;
  std::optional<std::string> last(Option option) const;
  template <class... Options> bool has(Options... options) const {
    return !all({options...}).empty();
  }

private:
  void parse(llvm::ArrayRef<std::string> words, unsigned depth);
  void parseFile(const std::string &path, unsigned depth);

  std::vector<Argument> arguments;
};

void printHelp(llvm::raw_ostream &out);

} // namespace cucc::driver
