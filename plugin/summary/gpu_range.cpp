// Finds for which later GPUs the source would give the same tokens, so that they can take this pass's module. It knows
// comparisons of __CUDA_ARCH__ with a number in #if. Any other use ties the module to this GPU.

#include "clang/Basic/Builtins.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "shared/carrier.h"
#include "shared/clang_internals.h"
#include "summary/extensions.h"

namespace warpcc::gpu_range {
using namespace clang;

// A bound is the least greater value of __CUDA_ARCH__ that could make a difference.
constexpr unsigned unbounded = 1000000, thisGPUOnly = 0;
constexpr StringRef carrierKind = "gpus";

// The tokens of an #if after expansion.
class Condition {
 public:
  Condition(Preprocessor& lexer, ArrayRef<Token> tokens) : lexer(lexer), tokens(tokens) {}

  // The token at an index has come from __CUDA_ARCH__.
  unsigned boundOf(int index) const {
    const std::optional<unsigned> own = numberAt(index);
    int first = index, last = index;
    while (kindAt(first - 1) == tok::l_paren && kindAt(last + 1) == tok::r_paren) --first, ++last;
    if (!own) return thisGPUOnly;
    if (isBorder(first, -1) && isBorder(last, 1)) return unbounded;
    if (isBorder(first, -1)) return boundOfComparison(*own, last + 1, 1);
    return isBorder(last, 1) ? boundOfComparison(*own, first - 1, -1) : thisGPUOnly;
  }

 private:
  tok::TokenKind kindAt(int index) const { return size_t(index) < tokens.size() ? tokens[index].getKind() : tok::eod; }

  // Nothing beyond the token binds tighter than a comparison.
  bool isBorder(int index, int step) const {
    return llvm::is_contained({tok::eod, tok::ampamp, tok::pipepipe, step < 0 ? tok::l_paren : tok::r_paren},
                              kindAt(index + step));
  }

  std::optional<unsigned> numberAt(int index) const {
    unsigned number;
    if (kindAt(index) != tok::numeric_constant ||
        StringRef(lexer.getSpelling(tokens[index])).rtrim("uUlL").getAsInteger(0, number))
      return std::nullopt;
    return std::min(number, unbounded);
  }

  unsigned boundOfComparison(unsigned own, int operation, int step) const {
    int at = operation + step, depth = 0;
    for (; kindAt(at) == (step > 0 ? tok::l_paren : tok::r_paren); at += step) ++depth;
    const std::optional<unsigned> other = numberAt(at);
    for (; depth > 0 && kindAt(at + step) == (step > 0 ? tok::r_paren : tok::l_paren); at += step) --depth;
    if (!other || depth > 0 || !isBorder(at, step)) return thisGPUOnly;
    const unsigned atOther = *other > own ? *other : unbounded, pastOther = *other >= own ? *other + 1 : unbounded;
    switch (kindAt(operation)) {
      case tok::less:
      case tok::greaterequal:
        return step > 0 ? atOther : pastOther;
      case tok::greater:
      case tok::lessequal:
        return step > 0 ? pastOther : atOther;
      case tok::equalequal:
      case tok::exclaimequal:
        return std::min(atOther, pastOther);
      default:
        return thisGPUOnly;
    }
  }

  Preprocessor& lexer;
  ArrayRef<Token> tokens;
};

// Libraries define a macro for every GPU and use few of them. So a conditional that only defines macros bounds
// those macros, and the pass only once one of them is used.
class Watcher : public PPCallbacks {
 public:
  Watcher(Preprocessor& lexer, StringRef gpu)
      : lexer(lexer), sources(lexer.getSourceManager()), lacksClusters(gpu.compare_numeric("sm_90") < 0) {}

  unsigned bound = unbounded;
  llvm::MapVector<const IdentifierInfo*, unsigned> macros;
  llvm::DenseSet<const IdentifierInfo*> used;

  void see(const Token& token) {
    if (lexer.isParsingIfOrElifDirective())
      condition.emplace_back(token, clang_internals::depthOfLexing(lexer)), checkPasting(token);
    if (clang_internals::depthOfLexing(lexer) == 0) watchLaunchBounds(token);
    if (token.is(tok::eod)) isOnlyNaming = false;
    if (token.isAnnotation() || token.isOneOf(tok::raw_identifier, tok::eof) || !token.getIdentifierInfo() ||
        isOnlyNaming)
      return;
    const IdentifierInfo* word = token.getIdentifierInfo();
    if (clang_internals::isInDirective(lexer) && !lexer.isParsingIfOrElifDirective())
      isOnlyNaming =
          llvm::is_contained({tok::pp_define, tok::pp_undef, tok::pp_ifdef, tok::pp_ifndef}, word->getPPKeywordID());
    if (std::exchange(asksForBuiltin, false) && word->getBuiltinID() >= Builtin::FirstTSBuiltin) narrow(thisGPUOnly);
    narrow(boundOf(word));
  }

  void bind(StringRef macro, unsigned to) {
    unsigned& known = macros.try_emplace(lexer.getIdentifierInfo(macro), to).first->second;
    known = std::min(known, to);
  }

 private:
  unsigned boundOf(const IdentifierInfo* word) {
    if (word) used.insert(word);
    const auto found = macros.find(word);
    return found == macros.end() ? unbounded : found->second;
  }

  // Clang drops a third argument for a GPU that has no clusters, with a warning that names the GPU.
  void watchLaunchBounds(const Token& token) {
    if (token.is(tok::identifier) && token.getIdentifierInfo()->getName().trim('_') == "launch_bounds")
      launchBounds.emplace();
    if (!launchBounds || !lacksClusters) return;
    if (token.is(tok::comma) && launchBounds->depth == 1 && ++launchBounds->commas == 2) narrow(thisGPUOnly);
    launchBounds->depth += token.is(tok::l_paren);
    if (token.is(tok::r_paren) && --launchBounds->depth <= 0) launchBounds.reset();
  }

  void narrow(unsigned to) {
    unsigned& current = lexer.isParsingIfOrElifDirective() ? ofCondition : bound;
    current = std::min(current, to);
  }

  void MacroExpands(const Token& name, const MacroDefinition& macro, SourceRange, const MacroArgs*) override {
    const IdentifierInfo* word = name.getIdentifierInfo();
    narrow(boundOf(word));
    asksForBuiltin = word->isStr("__has_builtin");
    checkPasting(name);
    if (!word->isStr("__CUDA_ARCH__")) return;
    if (lexer.isParsingIfOrElifDirective() && macro.getMacroInfo()->getNumTokens() == 1)
      ownNumber = macro.getMacroInfo()->getReplacementToken(0).getLocation();
    else
      narrow(thisGPUOnly);
  }

  // On another GPU this could draw a warning of redefinition.
  void MacroDefined(const Token& name, const MacroDirective*) override {
    if (!sources.isInSystemHeader(name.getLocation())) narrow(boundOf(name.getIdentifierInfo()));
  }

  void FileSkipped(const FileEntryRef& file, const Token&, SrcMgr::CharacteristicKind) override {
    HeaderSearch& headers = lexer.getHeaderSearchInfo();
    narrow(boundOf(headers.getFileInfo(file).getControllingMacro(headers.getExternalLookup())));
  }

  void checkPasting(const Token& token) {
    if (ownNumber.isValid() && sources.isWrittenInScratchSpace(sources.getSpellingLoc(token.getLocation())))
      narrow(thisGPUOnly);
  }

  unsigned endCondition() {
    SmallVector<Token> tokens;
    SmallVector<int> uses;
    for (const auto& [token, depth] : condition)
      if (ownNumber.isValid() && depth == condition.back().second) {
        if (token.is(tok::numeric_constant) && sources.getSpellingLoc(token.getLocation()) == ownNumber)
          uses.push_back(tokens.size());
        tokens.push_back(token);
      }
    if (ownNumber.isValid() && uses.empty()) ofCondition = thisGPUOnly;
    for (const int index : uses) {
      // Two uses in one comparison would each take the other for a number.
      const bool isAlone = llvm::none_of(uses, [&](int other) {
        return other > index && llvm::none_of(ArrayRef(tokens).slice(index, other - index), [](const Token& token) {
                 return token.isOneOf(tok::ampamp, tok::pipepipe);
               });
      });
      ofCondition = std::min(ofCondition, isAlone ? Condition(lexer, tokens).boundOf(index) : thisGPUOnly);
    }
    ownNumber = {};
    condition.clear();
    return std::exchange(ofCondition, unbounded);
  }

  void If(SourceLocation, SourceRange, ConditionValueKind) override { groups.push_back(endCondition()); }
  void Ifdef(SourceLocation, const Token& name, const MacroDefinition&) override {
    groups.push_back(boundOf(name.getIdentifierInfo()));
  }
  void Ifndef(SourceLocation place, const Token& name, const MacroDefinition& macro) override {
    Ifdef(place, name, macro);
  }

  void Elif(SourceLocation, SourceRange, ConditionValueKind, SourceLocation) override {
    unsigned& current = groups.empty() ? bound : groups.back();
    current = std::min(current, endCondition());
  }

  void Endif(SourceLocation end, SourceLocation begin) override {
    const unsigned own = groups.empty() ? thisGPUOnly : groups.pop_back_val();
    if (own >= bound) return;
    // Elsewhere another branch could draw a warning.
    SmallVector<StringRef> defined;
    if (!sources.isInSystemHeader(begin) || !onlyDefines(begin, end, defined)) bound = own;
    for (const StringRef macro : defined) bind(macro, own);
  }

  // The places are those of the words "if" and "endif".
  bool onlyDefines(SourceLocation begin, SourceLocation end, SmallVectorImpl<StringRef>& defined) const {
    const auto [file, offset] = sources.getDecomposedLoc(begin);
    const StringRef text = sources.getBufferData(file);
    Lexer raw(sources.getLocForStartOfFile(file), lexer.getLangOpts(), text.begin(), text.begin() + offset, text.end());
    Token token;
    const auto next = [&] { return raw.LexFromRawLexer(token), token.isNot(tok::eof) && token.getLocation() < end; };
    const auto word = [&] {
      return token.is(tok::raw_identifier) && !token.needsCleaning() ? token.getRawIdentifier() : "?";
    };
    for (next(); next();) {
      if (word().contains_insensitive("has_include")) return false;  // which would add to the depfile
      if (!token.isAtStartOfLine()) continue;
      if (token.isNot(tok::hash)) return false;
      if (!next()) break;
      if (word() == "define" || word() == "undef") {
        if (!next() || word() == "?") return false;
        defined.push_back(word());
      } else if (!llvm::is_contained({"if", "ifdef", "ifndef", "elif", "else", "endif"}, word())) {
        return false;
      }
    }
    return true;
  }

  Preprocessor& lexer;
  const SourceManager& sources;
  SmallVector<unsigned> groups;                       // the bounds of the open conditionals
  SmallVector<std::pair<Token, unsigned>> condition;  // with the depth of lexing
  SourceLocation ownNumber;  // where the value of __CUDA_ARCH__ is written, if the condition has expanded that
  unsigned ofCondition = unbounded;
  bool isOnlyNaming = false, asksForBuiltin = false;
  struct Arguments {
    int depth, commas;
  };
  std::optional<Arguments> launchBounds;
  const bool lacksClusters;
};

// A precompiled header carries "BOUND", and "BOUND MACRO" for each macro.
class Consumer : public SemaConsumer {
 public:
  Consumer(CompilerInstance& compiler, Options& options, Watcher& watcher)
      : compiler(compiler), options(options), watcher(watcher) {}

 private:
  void InitializeSema(Sema& sema) override {
    for (const auto [link, each] : llvm::enumerate(carrier::findAll(sema.getASTContext(), carrierKind)))
      for (const auto* note : each->specific_attrs<AnnotateAttr>()) {
        const auto [digits, macro] = note->getAnnotation().split(' ');
        unsigned bound = thisGPUOnly;
        llvm::to_integer(digits, bound);
        if (macro.empty() && link == 0)
          ofPrelude = bound;
        else if (macro.empty())
          watcher.bound = std::min(watcher.bound, bound);
        else
          watcher.bind(macro, bound);
      }
  }

  void HandleTranslationUnit(ASTContext& context) override {
    options.sameBefore = std::min(watcher.bound, ofPrelude);
    options.sameBeyondPrelude = watcher.bound;
    if (isBehindPrecompiled(compiler))
      for (const IdentifierInfo* word : watcher.used) options.usedWords.emplace_back(word->getName());
    if (!isPrecompiling(compiler)) return;
    Decl* own = carrier::add(context, carrierKind);
    carrier::attach(own, llvm::utostr(watcher.bound));
    for (const auto& [macro, bound] : watcher.macros) {
      if (bound >= watcher.bound) continue;
      carrier::attach(own, (Twine(bound) + " " + macro->getName()).str());
      // Even within the generation it differs, so it is like no other prelude's.
      if (!isBehindPrecompiled(compiler)) options.meanings.push_back(options.gpu + ":" + macro->getName().str());
    }
  }

  CompilerInstance& compiler;
  Options& options;
  Watcher& watcher;
  unsigned ofPrelude = unbounded;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  if (!compiler.getLangOpts().CUDAIsDevice || options.reads.empty()) return nullptr;
  Preprocessor& lexer = compiler.getPreprocessor();
  auto owned = std::make_unique<Watcher>(lexer, options.gpu);
  Watcher& watcher = *owned;
  lexer.addPPCallbacks(std::move(owned));
  clang_internals::watchTokens(lexer, [&watcher](const Token& token) { watcher.see(token); });
  return std::make_unique<Consumer>(compiler, options, watcher);
}
}  // namespace warpcc::gpu_range
