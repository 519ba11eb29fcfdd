// NVRTC accepts and refuses the programs that NVIDIA's does, and lowers their names alike. The
// expected output is from NVIDIA's library, whose include directories follow as arguments.
// REQUIRES: cccl3
// RUN: cucc %s -lnvrtc -o %t && %t < %S/Inputs/programs.txt | diff - %S/acceptance.expected
//
// The input has lines of three kinds, and source text between them:
//   === TITLE | OPTIONS    begins a program
//   --- header NAME        begins one of its headers
//   --- name EXPRESSION    adds a name expression
#include "Inputs/compile.h"

#include <iostream>
#include <iterator>
#include <list>
#include <sstream>

struct Program {
  std::string title, source;
  std::vector<std::string> options, expressions;
  std::map<std::string, std::string> headers;
};

static std::vector<const char *> pointersTo(const std::vector<std::string> &words) {
  std::vector<const char *> pointers;
  pointers.reserve(words.size());
  for (const std::string &word : words)
    pointers.push_back(word.c_str());
  return pointers;
}

int main(int count, char **arguments) {
  std::list<Program> programs;
  std::string comment, *text = &comment;
  for (std::string line; getline(std::cin, line);) {
    std::istringstream fields(line);
    std::string mark, kind, rest;
    fields >> mark;
    if (mark == "===") {
      Program &program = programs.emplace_back();
      getline(fields >> std::ws, program.title, '|');
      program.options.assign(std::istream_iterator<std::string>(fields), {});
      program.options.insert(program.options.end(), arguments + 1, arguments + count);
      text = &program.source;
    } else if (mark != "---") {
      *text += line + "\n";
    } else if (getline(fields >> kind >> std::ws, rest); kind == "header") {
      text = &programs.back().headers[rest];
    } else {
      programs.back().expressions.push_back(rest);
    }
  }
  for (const Program &program : programs) {
    const Compiled compiled = compile(program.source, pointersTo(program.options),
                                      pointersTo(program.expressions), program.headers);
    std::cout << program.title.substr(0, program.title.find_last_not_of(' ') + 1) << ": "
              << nvrtcGetErrorString(compiled.result) << compiled.loweredNames << "\n";
  }
}
