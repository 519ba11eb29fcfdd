// Exports instances of templates under C names.
#pragma once

/// Exports `symbol` as another name for `function`, which must have internal linkage.
#define CUCC_EXPORT_AS(symbol, function) CUCC_EXPORT_AS_STRING(symbol, #symbol, function)

/// The `alias` attribute needs a mangled name, so the assembler defines the alias instead. Only an
/// `asm` inside a function can take operands, and nothing calls that function. An ifunc would not
/// do: the loader cannot resolve one for a library that it relocates before this one.
/// The constraint is "X" because g++ for ARM64 refuses "i" in position-independent code.
#define CUCC_EXPORT_AS_STRING(identifier, symbol, function)                                        \
  [[gnu::used]] static void export_##identifier() {                                                \
    asm(".globl " symbol "\n.set " symbol ", %c0" : : "X"(function));                              \
  }
