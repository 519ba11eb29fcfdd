// Edits a Text by the source locations of the syntax tree. The instances of a template share its
// text, so an edit may be asked for many times, and is made once.
#pragma once

#include "cudafe/source/Text.h"
#include "cudafe/support/CudaDecls.h"

#include <set>

namespace cucc::cudafe::source {

/// Orders the wrappers around the same tokens, innermost first.
enum class Nesting : uint8_t { Storage, Access, Conversion, Operand, Statement };

class Editor {
public:
  Editor(Text &text, clang::ASTContext &ast, const Job &job);

  /// Map source locations to pieces. They return nothing for a location outside the user's code.
  std::optional<unsigned> pieceAt(clang::SourceLocation location) const;
  std::optional<Span> spanOf(clang::SourceRange range) const;
  /// Returns the first piece from `start` on that has one of `kinds`, skipping any brackets that
  /// open on the way.
  unsigned findAtSameDepth(unsigned start, llvm::ArrayRef<clang::tok::TokenKind> kinds) const;
  /// These return the piece before or after `piece`, skipping empty ones.
  unsigned previous(unsigned piece) const;
  unsigned next(unsigned piece) const;
  clang::tok::TokenKind kindOf(unsigned piece) const { return text.pieces[piece].kind; }
  std::string spell(Span span) const;
  /// Returns the name of `declaration` with its template arguments, as C++ source would write it.
  std::string spell(const clang::NamedDecl &declaration, bool qualified) const;

  /// Inserts text before and after some pieces.
  void wrap(Span span, Nesting nesting, const llvm::Twine &opening,
            const llvm::Twine &closing = "");
  /// Inserts text before and after `range`, if it is in the user's code.
  void wrap(clang::SourceRange range, Nesting nesting, const llvm::Twine &opening,
            const llvm::Twine &closing = "");
  void replace(Span span, const llvm::Twine &replacement);
  void replace(clang::SourceRange range, const llvm::Twine &replacement);

  /// Reports that the construct `what` has no faithful translation.
  void refuse(clang::SourceLocation location, const llvm::Twine &what);

  /// Writes the wrappers into the text. Call it once, after all edits.
  void finish();

  Text &text;
  clang::ASTContext &ast;
  const Job &job;

private:
  struct Wrapper {
    unsigned length;
    Nesting nesting;
    unsigned first;
    std::string opening, closing;
    auto operator<=>(const Wrapper &) const = default;
  };

  llvm::DenseMap<clang::SourceLocation, unsigned> pieces;
  std::set<Wrapper> wrappers; ///< The innermost first.
};

} // namespace cucc::cudafe::source
