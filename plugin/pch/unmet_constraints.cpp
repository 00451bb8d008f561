// Clang keeps its first answer to a constraint for the rest of the file, but does not store it in a precompiled header.
// So a constraint that the header found unmet could be met behind it, by a later overload or definition, where a plain
// compile still has the old answer. That is an error here, on which warpcc compiles again without the header.

#include <set>

#include "clang/Sema/SemaConcept.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include "pch/extensions.h"
#include "shared/carrier.h"

namespace warpcc::unmet_constraints {
using namespace clang;

// The carrier has a line "PLACE ARGUMENTS" for each unmet constraint.
constexpr llvm::StringLiteral kind = "unmet";

// Clang knows a question by the addresses of its constraint and of its arguments. This names it alike in every run.
class Questions {
 public:
  explicit Questions(ASTContext& context) : context(context) {}

  std::string placeOf(const Expr& constraint) const {
    const SourceManager& sources = context.getSourceManager();
    const SourceLocation begin = constraint.getBeginLoc();
    return llvm::utostr(sources.getDecomposedExpansionLoc(begin).second) + ":" +
           llvm::utostr(sources.getDecomposedSpellingLoc(begin).second);
  }

  // Gives nothing for a question that a header cannot have asked, if those are not wanted.
  std::optional<std::string> argumentsOf(const llvm::FoldingSetNodeID& question, bool onlyPrecompiled) {
    const llvm::FoldingSetNodeIDRef words = question.Intern(allocator);
    std::string text;
    for (size_t at = wordsOfAddress; at < words.getSize();) {
      const QualType type = typeAt(ArrayRef(words.getData(), words.getSize()).drop_front(at));
      const TagDecl* tag = type.isNull() ? nullptr : type.getNonReferenceType()->getAsTagDecl();
      if (tag && onlyPrecompiled && !tag->getFirstDecl()->isFromASTFile()) return std::nullopt;
      text += llvm::utostr(type.isNull() ? words.getData()[at] : digestOf(type)) + " ";
      at += type.isNull() ? 1 : wordsOfAddress;
    }
    return llvm::utohexstr(llvm::xxh3_64bits(text));
  }

 private:
  static constexpr size_t wordsOfAddress = sizeof(void*) / sizeof(unsigned);

  QualType typeAt(ArrayRef<unsigned> words) {
    if (words.size() < wordsOfAddress) return {};
    if (addresses.empty())
      for (const Type* type : context.getTypes()) addresses.insert(reinterpret_cast<uintptr_t>(type));
    uintptr_t address;
    std::memcpy(&address, words.data(), sizeof address);
    return addresses.contains(address & ~uintptr_t(Qualifiers::FastMask))
               ? QualType::getFromOpaquePtr(reinterpret_cast<void*>(address))
               : QualType();
  }

  uint64_t digestOf(QualType type) {
    const auto [entry, isNew] = digests.try_emplace(type);
    if (!isNew) return entry->second;
    // A lambda's type has its path, of which another target may spell the directory otherwise.
    struct LastPart final : PrintingCallbacks {
      std::string remapPath(StringRef path) const override { return llvm::sys::path::filename(path).str(); }
    } lastPart;
    PrintingPolicy policy = context.getPrintingPolicy();
    policy.Callbacks = &lastPart;
    return entry->second = llvm::xxh3_64bits(type.getAsString(policy));
  }

  ASTContext& context;
  llvm::BumpPtrAllocator allocator;
  llvm::DenseSet<uintptr_t> addresses;
  llvm::DenseMap<QualType, uint64_t> digests;
};

class Consumer : public ASTConsumer {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {}

 private:
  void HandleTranslationUnit(ASTContext& context) override {
    llvm::DenseSet<StringRef> earlier;  // the lines, and their places alone
    for (Decl* each : carrier::findAll(context, kind))
      for (const StringRef line : llvm::split(each->getAttr<AnnotateAttr>()->getAnnotation(), '\n'))
        earlier.insert(line), earlier.insert(line.split(' ').first);
    Questions questions(context);
    std::set<std::string> unmet;
    // Printing a type may load declarations, but asks no constraint.
    for (const auto& [question, answer] : compiler.getSema().UnsubstitutedConstraintSatisfactionCache) {
      if (!answer.SubstExpr.isUsable()) continue;
      const std::string place = questions.placeOf(*answer.SubstExpr.get());
      if (!answer.Satisfaction.IsSatisfied) {
        if (isPrecompiling(compiler)) unmet.insert(place + " " + *questions.argumentsOf(question, false));
      } else if (const auto arguments = earlier.contains(place) ? questions.argumentsOf(question, true) : std::nullopt;
                 arguments && earlier.contains(place + " " + *arguments)) {
        return refusePrecompiled(context.getDiagnostics(), {}, "a constraint that they found unmet is met later");
      }
    }
    if (!unmet.empty()) carrier::attach(carrier::add(context, kind), llvm::join(unmet, "\n"));
  }

  CompilerInstance& compiler;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getLangOpts().CPlusPlus20 && isBehindPrecompiled(compiler) ? std::make_unique<Consumer>(compiler)
                                                                             : nullptr;
}
}  // namespace warpcc::unmet_constraints
