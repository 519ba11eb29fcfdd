// Records the tokens, macro invocations and inclusions that the preprocessor sees in the user's
// files, and makes a Text of them.
#pragma once

#include "cudafe/source/Text.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include <map>

namespace cucc::cudafe::source {

class Recorder : public clang::PPCallbacks {
public:
  /// Returns a recorder that `preprocessor` owns.
  static Recorder &attach(clang::Preprocessor &preprocessor);

  /// Call once, when the whole input has been read.
  Text finish();

  explicit Recorder(clang::Preprocessor &preprocessor)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID previous) override;
  void InclusionDirective(clang::SourceLocation hash, const clang::Token &, llvm::StringRef, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef file, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind kind) override;
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation) override;
  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &,
                    clang::SourceRange range, const clang::MacroArgs *) override;

private:
  struct Invocation {
    unsigned end = 0;
    bool mustExpand = false;
  };

  /// One inclusion of a file of the user's. The keys are offsets in it.
  struct File {
    std::map<unsigned, std::vector<clang::Token>> tokens;
    std::map<unsigned, Invocation> invocations;
    std::map<unsigned, unsigned> skipped; ///< The ends of the ranges that conditionals skip.
    /// The user's headers, invalid where a guard kept one from being read again.
    std::map<unsigned, clang::FileID> headers;
  };

  friend class Flattener;

  /// Returns the offset just past the token at `location`.
  unsigned endOf(clang::SourceLocation location) const;
  void sawToken(const clang::Token &token);
  File *userFile(clang::FileID id);

  clang::Preprocessor &preprocessor;
  const clang::SourceManager &sources;
  std::map<clang::FileID, File> files;
  std::vector<clang::FileID> forcedHeaders;   ///< The headers of -include options.
  llvm::DenseSet<clang::SourceLocation> seen; ///< The parser may read a token twice.
  unsigned lastInclusion = 0;
  bool insideOpenMpPragma = false;
};

} // namespace cucc::cudafe::source
