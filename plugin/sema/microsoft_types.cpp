// Gives a GPU's pass the types of a Windows host, where Clang goes by the GPU's own target. There an enumeration
// without a fixed type is an int, and [[no_unique_address]] has no effect.

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/SemaConsumer.h"
#include "sema/extensions.h"
#include "shared/clang_internals.h"

namespace warpcc::microsoft_types {
using namespace clang;

// The host's pass leaves out those of templates, too.
static bool isIntOnHost(const EnumDecl& enumeration) {
  return !enumeration.isFixed() && !enumeration.isDependentContext() && !enumeration.getInstantiatedFromMemberEnum();
}

static void truncateToInt(EnumConstantDecl& constant) {
  constant.setInitVal(constant.getASTContext(),
                      llvm::APSInt(constant.getInitVal().extOrTrunc(32), /*isUnsigned=*/false));
}

// Until the closing brace an enumerator would have its initializer's type, and later ones may be computed from it.
// Only an attribute is told of each in time.
struct IntEnumerator : ParsedAttrInfo {
  static constexpr char name[] = "__warpcc_int_enumerator";
  static constexpr Spelling spellings[] = {{ParsedAttr::AS_GNU, name}};

  IntEnumerator() { Spellings = spellings; }

  AttrHandling handleDeclAttribute(Sema& sema, Decl* declaration, const ParsedAttr&) const override {
    auto* constant = dyn_cast<EnumConstantDecl>(declaration);
    if (constant && constant->getInitExpr() && isIntOnHost(*cast<EnumDecl>(constant->getDeclContext()))) {
      constant->setType(sema.Context.IntTy);
      truncateToInt(*constant);
    }
    return AttributeApplied;
  }
};

static ParsedAttrInfoRegistry::Add<IntEnumerator> registration(IntEnumerator::name, "");

class Consumer : public SemaConsumer {
  // As if the whole source lay under "#pragma clang attribute push". The user's pops do not reach a named group.
  void InitializeSema(Sema& sema) override {
    Preprocessor& lexer = sema.getPreprocessor();
    IdentifierInfo* name = lexer.getIdentifierInfo(IntEnumerator::name);
    ParsedAttr* attribute = attributes.create(name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
    attribute->setIsPragmaClangAttribute();
    sema.PragmaAttributeStack.push_back({{}, name, {{{}, attribute, {attr::SubjectMatchRule_enum_constant}, true}}});
    clang_internals::watchTokens(lexer, [&sema, &lexer, name](const Token& token) {
      if (token.is(tok::eof) && clang_internals::depthOfLexing(lexer) == 0)
        llvm::erase_if(sema.PragmaAttributeStack, [&](const auto& group) { return group.Namespace == name; });
    });
  }

  void HandleTagDeclDefinition(TagDecl* tag) override {
    if (tag->isInvalidDecl()) return;
    if (auto* enumeration = dyn_cast<EnumDecl>(tag))
      makeInt(*enumeration);
    else
      separateMembers(*cast<RecordDecl>(tag));
  }

  static void makeInt(EnumDecl& enumeration) {
    if (!isIntOnHost(enumeration)) return;
    ASTContext& context = enumeration.getASTContext();
    for (EnumConstantDecl* constant : enumeration.enumerators()) truncateToInt(*constant);
    unsigned negativeBits, positiveBits;
    context.computeEnumBits(enumeration.enumerators(), negativeBits, positiveBits);
    enumeration.setCompleteDefinition(false);
    enumeration.setIntegerType(context.IntTy);
    enumeration.completeDefinition(context.IntTy, context.IntTy, positiveBits, negativeBits);
  }

  static void separateMembers(RecordDecl& record) {
    for (FieldDecl* field : record.fields())
      if (const auto* attribute = field->getAttr<NoUniqueAddressAttr>(); attribute && !attribute->hasScope()) {
        field->dropAttr<NoUniqueAddressAttr>();
        clang_internals::forgetLayout(record.getASTContext(), &record);
      }
  }

  AttributeFactory factory;
  AttributePool attributes{factory};
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  const TargetInfo* host = compiler.getAuxTarget();
  return compiler.getLangOpts().CUDAIsDevice && host && host->getTriple().isWindowsMSVCEnvironment()
             ? std::make_unique<Consumer>()
             : nullptr;
}
}  // namespace warpcc::microsoft_types
