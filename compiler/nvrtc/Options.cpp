// NVRTC accepts the subset of nvcc's options that Options.def marks. Its syntax differs: a space
// may replace the '=', and values are never split at commas.
#include "compiler/nvrtc/Options.h"

#include "compiler/OptionTable.h"

#include <algorithm>

namespace cucc::nvrtc {
namespace {

using driver::Form, driver::Nvrtc, driver::Option, driver::OptionInfo;

const OptionInfo *findOption(std::string_view name) {
  for (const OptionInfo &info : driver::kOptions)
    if (info.nvrtc != Nvrtc::Refuses && info.isSpelled(name))
      return &info;
  return nullptr;
}

/// Returns the option that `word` begins with, and leaves its value in `word`.
const OptionInfo *takeOption(std::string_view &word) {
  std::string_view name = word.substr(0, word.find_first_of("= "));
  // A one-letter option may be joined to its value.
  if (!findOption(name))
    name = word.substr(0, 2);
  word.remove_prefix(std::min(word.find_first_not_of("= ", name.size()), word.size()));
  return findOption(name);
}

void interpret(Options &options, const OptionInfo &info, const std::string &value) {
  if (info.option == Option::Define) {
    // Macros go in the source, because the command would split their values at commas.
    const size_t equals = value.find('=');
    const std::string body = equals == std::string::npos ? "1" : value.substr(equals + 1);
    options.preamble += "#define " + value.substr(0, equals) + " " + body + "\n";
  } else if (info.option == Option::Undefine) {
    options.preamble += "#undef " + value + "\n";
  } else if (info.option == Option::DeviceC) {
    options.arguments.emplace_back("-rdc=true");
  } else if (info.isSpelled("-default-device")) {
    options.preamble += "#pragma clang force_cuda_host_device begin\n";
  } else if (info.isSpelled("-no-source-include")) {
    options.searchesBesideSource = false;
  }
}

} // namespace

Options readOptions(std::span<const char *const> words) {
  Options options;
  for (size_t i = 0; i < words.size(); ++i) {
    std::string_view word = words[i], value = word;
    if (word.empty())
      continue;
    const OptionInfo *info = takeOption(value);
    const bool takesValue = info && info->form != Form::Flag;
    if (takesValue && value.empty() && i + 1 < words.size())
      value = words[++i];
    if (!info || takesValue == value.empty()) {
      options.error = "nvrtc: error: the option '" + std::string(word) + "' is not supported\n";
      break;
    }
    if (info->nvrtc == Nvrtc::Interprets)
      interpret(options, *info, std::string(value));
    if (info->nvrtc == Nvrtc::Forwards)
      options.arguments.push_back("-" + std::string(info->singleDashName()) +
                                  (takesValue ? "=" : "") + std::string(value));
    if (info->option == Option::Architecture)
      options.wantsCubin = value.starts_with("sm_");
  }
  return options;
}

} // namespace cucc::nvrtc
