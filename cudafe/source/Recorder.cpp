#include "cudafe/source/Recorder.h"

#include "cudafe/source/Directives.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

struct Invocation {
  unsigned end = 0;
  bool mustExpand = false;
};

/// One inclusion of a file of the user's. The keys are offsets in it.
struct File {
  std::map<unsigned, std::vector<Token>> tokens;
  std::map<unsigned, Invocation> invocations;
  std::map<unsigned, unsigned> skipped; ///< The ends of the ranges that conditionals skip.
  /// The user's headers that this file includes. The ID is invalid if an include guard kept the
  /// header from being read again.
  std::map<unsigned, FileID> headers;
};

struct Recorder : PPCallbacks {
  explicit Recorder(Preprocessor &preprocessor)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()) {}

  /// Returns the offset just past the token at `location`.
  unsigned endOf(SourceLocation location) const {
    return sources.getFileOffset(location) +
           Lexer::MeasureTokenLength(location, sources, preprocessor.getLangOpts());
  }

  File *userFile(FileID id) {
    auto found = files.find(id);
    return found == files.end() ? nullptr : &found->second;
  }

  void FileChanged(SourceLocation location, FileChangeReason reason,
                   SrcMgr::CharacteristicKind kind, FileID) override {
    FileID id = sources.getFileID(location);
    if (reason != EnterFile || !sources.getFileEntryForID(id) ||
        sources.getFilename(location).ends_with("cucc/prelude.h"))
      return;
    FileID includer = sources.getFileID(sources.getExpansionLoc(sources.getIncludeLoc(id)));
    if (includer.isValid() && includer == preprocessor.getPredefinesFileID())
      forcedHeaders.push_back(id);
    if (SrcMgr::isSystem(kind))
      return;
    if (File *parent = userFile(includer))
      parent->headers[lastInclusion] = id;
    files.try_emplace(id);
  }

  void InclusionDirective(SourceLocation hash, const Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind kind) override {
    auto [id, offset] = sources.getDecomposedLoc(hash);
    if (File *file = userFile(id); file && !SrcMgr::isSystem(kind)) {
      lastInclusion = offset;
      file->headers.try_emplace(offset);
    }
  }

  void SourceRangeSkipped(SourceRange range, SourceLocation) override {
    auto [id, begin] = sources.getDecomposedLoc(range.getBegin());
    if (File *file = userFile(id))
      file->skipped[begin] = sources.getFileOffset(range.getEnd());
  }

  void MacroExpands(const Token &name, const MacroDefinition &, SourceRange range,
                    const MacroArgs *) override {
    auto [id, begin] = sources.getDecomposedExpansionLoc(name.getLocation());
    File *file = userFile(id);
    StringRef macro = name.getIdentifierInfo()->getName();
    if (!file || macro == "_Pragma")
      return;
    SourceLocation last = sources.getExpansionRange(range.getEnd()).getEnd();
    Invocation &invocation = file->invocations[begin];
    invocation.end = std::max(invocation.end, endOf(last));
    // __COUNTER__ is always expanded, because the C++ compiler would count only the uses that
    // remain in the output.
    invocation.mustExpand |= isCompilerMacro(macro) || macro == "__COUNTER__";
    // The invocation needs a chunk even if it expands to nothing.
    file->tokens.try_emplace(begin);
  }

  void sawToken(const Token &token) {
    if (token.isOneOf(tok::annot_pragma_openmp, tok::annot_pragma_openmp_end))
      insideOpenMpPragma = token.is(tok::annot_pragma_openmp);
    if (insideOpenMpPragma || token.isAnnotation() || token.getLength() == 0)
      return;
    auto [id, offset] = sources.getDecomposedExpansionLoc(token.getLocation());
    if (File *file = userFile(id); file && seen.insert(token.getLocation()).second)
      file->tokens[offset].push_back(token);
  }

  Preprocessor &preprocessor;
  const SourceManager &sources;
  std::map<FileID, File> files;
  std::vector<FileID> forcedHeaders;   ///< The headers of -include options.
  llvm::DenseSet<SourceLocation> seen; ///< The parser may read a token twice.
  unsigned lastInclusion = 0;
  bool insideOpenMpPragma = false;
};

/// Lays the recorded files out in the order in which they were read.
class Flattener {
public:
  explicit Flattener(Recorder &recorder) : recorder(recorder) {}

  Text run() {
    for (auto [index, header] : llvm::enumerate(recorder.forcedHeaders)) {
      std::string place = "include" + std::to_string(index);
      if (recorder.userFile(header))
        addFile(header, place);
      else
        addInclusion(header, place);
    }
    addFile(sources.getMainFileID(), "");
    return std::move(text);
  }

private:
  struct Cursor {
    FileID id;
    std::string inclusion;
    StringRef contents;
    File &file;
    unsigned offset = 0; ///< Where the last chunk ended.
  };

  void addFile(FileID id, const std::string &inclusion) {
    Cursor cursor{id, inclusion, sources.getBufferData(id), recorder.files[id]};
    // Skip a UTF-8 byte order mark.
    cursor.offset = cursor.contents.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (const Directive &directive : readDirectives(preprocessor, id, cursor.file.skipped)) {
      addCodeBefore(cursor, directive.begin);
      auto header = cursor.file.headers.find(directive.begin);
      bool isInlined = header != cursor.file.headers.end();
      Chunk &chunk = addChunk(cursor, isInlined ? Chunk::Omitted : directive.kind, directive.begin,
                              directive.end, {});
      chunk.group = inclusion + ":" + std::to_string(directive.group);
      chunk.mustResolve = directive.mustResolve;
      if (directive.isCudaPragma)
        chunk.text.insert(0, "// ");
      if (isInlined && header->second.isValid())
        addFile(header->second, std::string(chunk.place));
    }
    addCodeBefore(cursor, cursor.contents.size());
    addChunk(cursor, Chunk::Omitted, cursor.contents.size(), cursor.contents.size(), {});
  }

  /// Adds the #include that stands for -include of a system header.
  void addInclusion(FileID systemHeader, const std::string &place) {
    Chunk &chunk = beginChunk(Chunk::Directive, place);
    chunk.text = "#include \"" + sources.getFileEntryRefForID(systemHeader)->getName().str() + '"';
    chunk.file = "<command line>";
    chunk.line = chunk.leadingLine = 1;
    chunk.pieceCount = 1;
    text.pieces.emplace_back().chunk = text.chunks.size() - 1;
  }

  void addCodeBefore(Cursor &cursor, unsigned limit) {
    auto &tokens = cursor.file.tokens;
    for (auto next = tokens.lower_bound(cursor.offset); next != tokens.end() && next->first < limit;
         next = tokens.lower_bound(cursor.offset)) {
      auto &[begin, expansion] = *next;
      auto invocation = cursor.file.invocations.find(begin);
      if (invocation == cursor.file.invocations.end()) {
        addChunk(cursor, Chunk::Code, begin, begin + expansion.front().getLength(), expansion);
        continue;
      }
      unsigned end = invocation->second.end;
      // A macro's expansion may end in the name of another macro, whose arguments follow the
      // invocation.
      if (!expansion.empty())
        end = std::max(
            end,
            recorder.endOf(sources.getExpansionRange(expansion.back().getLocation()).getEnd()));
      Chunk &chunk = addChunk(cursor, Chunk::Code, begin, end, expansion);
      chunk.isInvocation = true;
      for (; invocation != cursor.file.invocations.end() && invocation->first < end; ++invocation)
        chunk.mustExpand |= invocation->second.mustExpand;
    }
  }

  Chunk &beginChunk(Chunk::Kind kind, const std::string &place) {
    text.chunkAt[place] = text.chunks.size();
    Chunk &chunk = text.chunks.emplace_back();
    chunk.kind = kind;
    chunk.place = place;
    chunk.firstPiece = text.pieces.size();
    return chunk;
  }

  Chunk &addChunk(Cursor &cursor, Chunk::Kind kind, unsigned begin, unsigned end,
                  ArrayRef<Token> tokens) {
    PresumedLoc start = sources.getPresumedLoc(sources.getComposedLoc(cursor.id, begin));
    Chunk &chunk = beginChunk(kind, cursor.inclusion + ":" + std::to_string(begin));
    chunk.leading = cursor.contents.slice(cursor.offset, begin);
    chunk.text = cursor.contents.slice(begin, end);
    chunk.file = start.getFilename();
    chunk.line = start.getLine();
    chunk.leadingLine =
        chunk.line - std::min<unsigned>(chunk.line - 1, llvm::count(chunk.leading, '\n'));
    cursor.offset = end;

    for (const Token &token : tokens)
      addPiece(token, &token == tokens.begin() ? nullptr : &token - 1);
    if (tokens.empty())
      text.pieces.emplace_back().chunk = text.chunks.size() - 1;
    chunk.pieceCount = text.pieces.size() - chunk.firstPiece;
    markCudaAttributes(MutableArrayRef(text.pieces).take_back(chunk.pieceCount));
    chunk.expansionHash = text.hash({chunk.firstPiece, chunk.firstPiece + chunk.pieceCount - 1});
    return chunk;
  }

  void addPiece(const Token &token, const Token *previous) {
    Piece &piece = text.pieces.emplace_back();
    piece.chunk = text.chunks.size() - 1;
    piece.kind = token.getKind();
    piece.location = token.getLocation();
    piece.text = preprocessor.getSpelling(token);
    piece.line = sources.getPresumedLineNumber(sources.getFileLoc(token.getLocation()));
    auto standsAlone = [](const Token &each) {
      return each.isOneOf(tok::l_paren, tok::r_paren, tok::l_square, tok::r_square, tok::comma,
                          tok::semi);
    };
    piece.hasSpaceBefore = previous && (token.hasLeadingSpace() || token.isAtStartOfLine() ||
                                        !(standsAlone(token) || standsAlone(*previous) ||
                                          previous->getEndLoc() == token.getLocation()));
    // A macro that names itself must not be expanded again, which parentheses prevent.
    if (token.isExpandDisabled())
      if (const MacroInfo *macro = preprocessor.getMacroInfo(token.getIdentifierInfo());
          macro && macro->isFunctionLike())
        piece.text = "(" + piece.text + ")";
  }

  /// Marks each `__attribute__((name...))` whose name is one of CUDA's.
  static void markCudaAttributes(MutableArrayRef<Piece> pieces) {
    static constexpr StringRef kNames[] = {"host",     "device",        "global",       "shared",
                                           "constant", "grid_constant", "launch_bounds"};
    for (size_t i = 0; i + 3 < pieces.size(); ++i) {
      if (pieces[i].kind != tok::kw___attribute || !llvm::is_contained(kNames, pieces[i + 3].text))
        continue;
      pieces[i].isCudaAttribute = true;
      for (int depth = 0; i + 1 < pieces.size() && (depth > 0 || pieces[i].kind != tok::r_paren);) {
        pieces[++i].isCudaAttribute = true;
        depth += (pieces[i].kind == tok::l_paren) - (pieces[i].kind == tok::r_paren);
      }
    }
  }

  Recorder &recorder;
  Preprocessor &preprocessor = recorder.preprocessor;
  const SourceManager &sources = recorder.sources;
  Text text;
};

} // namespace

std::function<Text()> record(Preprocessor &preprocessor) {
  auto owner = std::make_unique<Recorder>(preprocessor);
  Recorder &recorder = *owner;
  preprocessor.addPPCallbacks(std::move(owner));
  preprocessor.setTokenWatcher([&recorder](const Token &token) { recorder.sawToken(token); });
  return [&recorder] { return Flattener(recorder).run(); };
}

} // namespace cucc::cudafe::source
