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
  return !enumeration.isFixed() && !enumeration.hasAttr<ModeAttr>() && !enumeration.isDependentContext() &&
         !enumeration.getInstantiatedFromMemberEnum();
}

static void truncateToInt(EnumConstantDecl& constant) {
  constant.setInitVal(constant.getASTContext(),
                      llvm::APSInt(constant.getInitVal().extOrTrunc(32), /*isUnsigned=*/false));
}

// Until the closing brace an enumerator would have its initializer's type, and later ones may be computed from it.
static void declared(EnumConstantDecl& constant) {
  if (!constant.getInitExpr() || !isIntOnHost(*cast<EnumDecl>(constant.getDeclContext()))) return;
  constant.setType(constant.getASTContext().IntTy);
  truncateToInt(constant);
}

// Microsoft's "enum Kind;" is complete at once.
static void declared(EnumDecl& enumeration) {
  const ASTContext& context = enumeration.getASTContext();
  if (enumeration.isBeingDefined() || !isIntOnHost(enumeration) || !context.getLangOpts().MSVCCompat) return;
  enumeration.setIntegerType(context.IntTy);
  enumeration.setPromotionType(context.IntTy);
}

static void declared(FieldDecl& field) {
  if (!field.hasAttr<NoUniqueAddressAttr>()) return;
  const auto all = llvm::to_vector(field.attrs());
  field.dropAttrs();
  for (Attr* attribute : all)
    if (!isa<NoUniqueAddressAttr>(attribute) || attribute->hasScope()) field.addAttr(attribute);
}

// Only an attribute is told of a declaration before anything can use it.
struct AsOnHost : ParsedAttrInfo {
  static constexpr char name[] = "__warpcc_as_on_host";
  static constexpr Spelling spellings[] = {{ParsedAttr::AS_GNU, name}};

  AsOnHost() { Spellings = spellings; }

  AttrHandling handleDeclAttribute(Sema&, Decl* declaration, const ParsedAttr&) const override {
    if (auto* constant = dyn_cast<EnumConstantDecl>(declaration)) declared(*constant);
    if (auto* enumeration = dyn_cast<EnumDecl>(declaration)) declared(*enumeration);
    if (auto* field = dyn_cast<FieldDecl>(declaration)) declared(*field);
    return AttributeApplied;
  }
};

static ParsedAttrInfoRegistry::Add<AsOnHost> registration(AsOnHost::name, "");

// Makes __has_cpp_attribute(no_unique_address) false, so that a header goes on to ask for msvc::no_unique_address.
class Queries : public PPCallbacks {
 public:
  void see(const Token& token, Preprocessor& lexer) {
    if (!isBeforeName || token.is(tok::l_paren)) return;
    isBeforeName = false;
    if (token.is(tok::identifier) && token.getIdentifierInfo()->getName().trim('_') == "no_unique_address")
      const_cast<Token&>(token).setIdentifierInfo(lexer.getIdentifierInfo("__warpcc_unknown"));
  }

 private:
  void MacroExpands(const Token& name, const MacroDefinition&, SourceRange, const MacroArgs*) override {
    isBeforeName |= name.getIdentifierInfo()->isStr("__has_cpp_attribute");
  }

  bool isBeforeName = false;
};

class Consumer : public SemaConsumer {
  // As if the whole source lay under "#pragma clang attribute push". The user's pops do not reach a named group.
  void InitializeSema(Sema& sema) override {
    Preprocessor& lexer = sema.getPreprocessor();
    IdentifierInfo* name = lexer.getIdentifierInfo(AsOnHost::name);
    ParsedAttr* attribute = attributes.create(name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
    attribute->setIsPragmaClangAttribute();
    const SmallVector<attr::SubjectMatchRule, 4> subjects{
        attr::SubjectMatchRule_enum, attr::SubjectMatchRule_enum_constant, attr::SubjectMatchRule_field};
    sema.PragmaAttributeStack.push_back({{}, name, {{{}, attribute, subjects, /*IsUsed=*/true}}});
    auto queries = std::make_unique<Queries>();
    clang_internals::watchTokens(lexer, [&sema, &lexer, name, queries = queries.get()](const Token& token) {
      queries->see(token, lexer);
      if (token.is(tok::eof) && clang_internals::depthOfLexing(lexer) == 0)
        llvm::erase_if(sema.PragmaAttributeStack, [&](const auto& group) { return group.Namespace == name; });
    });
    lexer.addPPCallbacks(std::move(queries));
  }

  void HandleTagDeclDefinition(TagDecl* tag) override {
    if (auto* enumeration = dyn_cast<EnumDecl>(tag); enumeration && !tag->isInvalidDecl()) makeInt(*enumeration);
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
