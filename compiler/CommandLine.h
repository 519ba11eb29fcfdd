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

/// One occurrence of an option. An option with a list of values yields one Argument per value.
struct Argument {
  Option option;
  std::string value;
};

class CommandLine {
public:
  /// Parses `words`, along with NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS and any options files. Exits
  /// on an error.
  explicit CommandLine(Strings words);

  /// Returns the uses of any of `options`, in order.
  std::vector<Argument> all(std::initializer_list<Option> options) const;
  const std::vector<Argument> &all() const { return arguments; }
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

/// Returns the one word that is parsed as `argument`, which must be a use of a known option.
std::string spell(const Argument &argument);

void printHelp(llvm::raw_ostream &out);

} // namespace cucc::driver
