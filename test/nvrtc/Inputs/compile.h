// Compiles one NVRTC program, for the tests of this folder.
#pragma once

#include <nvrtc.h>

#include <map>
#include <string>
#include <vector>

struct Compiled {
  nvrtcResult result;
  std::string log, ptx, loweredNames;
  bool hasCubin;
};

inline Compiled compile(const std::string &source, const std::vector<const char *> &options = {},
                        const std::vector<const char *> &expressions = {},
                        const std::map<std::string, std::string> &headers = {}) {
  std::vector<const char *> names, texts;
  for (const auto &[name, text] : headers) {
    names.push_back(name.c_str());
    texts.push_back(text.c_str());
  }
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, source.c_str(), "mine.cu", int(names.size()), texts.data(),
                     names.data());
  for (const char *expression : expressions)
    nvrtcAddNameExpression(program, expression);
  const nvrtcResult result = nvrtcCompileProgram(program, int(options.size()), options.data());
  const auto output = [&](auto getSize, auto get) {
    size_t bytes = 0;
    getSize(program, &bytes);
    std::vector<char> text(bytes + 1);
    get(program, text.data());
    return std::string(text.data());
  };
  Compiled compiled{result, output(nvrtcGetProgramLogSize, nvrtcGetProgramLog),
                    output(nvrtcGetPTXSize, nvrtcGetPTX), "",
                    !output(nvrtcGetCUBINSize, nvrtcGetCUBIN).empty()};
  for (const char *expression : expressions)
    if (const char *name = nullptr; nvrtcGetLoweredName(program, expression, &name) == 0)
      compiled.loweredNames += std::string(" ") + name;
  nvrtcDestroyProgram(&program);
  return compiled;
}
