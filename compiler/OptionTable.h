// Defines the option table from Options.def, for the cucc command and for NVRTC.
#pragma once

#include <llvm/ADT/StringExtras.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace cucc::driver {

enum class Option : uint8_t {
#define OPTION(id, ...) id,
#define NO_EFFECT(...)
#define REFUSED(...)
#define NVRTC_ONLY(...)
#include "compiler/Options.def"
  NoEffect,
  Refused,
  NvrtcOnly,
  Unknown, ///< Its value is the whole argument.
  Input,
};

/// The kind of value that an option takes.
enum class Form : uint8_t {
  Flag, ///< Nothing.
  Value,
  Number,
  List,  ///< Splits at commas. Quotes protect commas, and stay in the value.
  Paths, ///< A list whose quotes are dropped.
  Words, ///< A list whose items split further, as they would in the shell that nvcc uses.
};

/// What NVRTC does with an option.
enum class Nvrtc : uint8_t {
  Refuses,
  Ignores,
  Interprets, ///< nvrtc/Options.cpp has a case for it.
};

struct OptionInfo {
  std::string longSpelling() const { return "--" + std::string(longName); }
  std::string_view singleDashName() const { return shortName.empty() ? longName : shortName; }
  /// Whether `word`, with its dashes and without a value, names this option.
  bool isSpelled(std::string_view word) const {
    if (word.starts_with("--"))
      return word.substr(2) == longName;
    return word.starts_with('-') && word.substr(1) == singleDashName();
  }
  bool isList() const { return form >= Form::List; }
  /// Returns why this option cannot have the value `given`, or an empty string if it can.
  std::string problemWith(llvm::StringRef given) const {
    const llvm::StringRef choices = llvm::StringRef(value).rtrim('|');
    if (unsigned number = 0; form == Form::Number && given.getAsInteger(10, number))
      return "option '" + longSpelling() + "' needs a number, not '" + given.str() + "'";
    if (llvm::StringRef(value).contains('|') &&
        !llvm::is_contained(llvm::split(choices, '|'), given))
      return "option '" + longSpelling() + "' takes " + choices.str() + ", not '" + given.str() +
             "'";
    return "";
  }

  Option option;
  std::string_view longName, shortName;
  Form form;
  std::string_view value, help;
  Nvrtc nvrtc = Nvrtc::Refuses;
};

inline constexpr OptionInfo kOptions[] = {
#define OPTION(id, longName, shortName, form, ...)                                                 \
  {Option::id, longName, shortName, Form::form, __VA_ARGS__},
#define NO_EFFECT(longName, shortName, form, value, ...)                                           \
  OPTION(NoEffect, longName, shortName, form, value, "", __VA_ARGS__)
#define REFUSED(longName, shortName, form, reason)                                                 \
  OPTION(Refused, longName, shortName, form, "", reason)
#define NVRTC_ONLY(longName, shortName, form, value, nvrtc)                                        \
  OPTION(NvrtcOnly, longName, shortName, form, value, "", nvrtc)
#include "compiler/Options.def"
};

} // namespace cucc::driver
