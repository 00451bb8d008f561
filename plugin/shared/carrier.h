// A carrier is a hidden declaration whose annotations take the plugin's state across a precompiled
// header. A chain of headers has one of each kind for each header, which holds only that header's part.

#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

namespace warpcc::carrier {
using namespace clang;

static IdentifierInfo* nameOf(ASTContext& Context, StringRef Kind, size_t Depth) {
  return &Context.Idents.get(("__warpcc_precompiled_" + Kind + llvm::Twine(Depth)).str());
}

// Gives the carriers of the headers that are loaded, the first header's first.
static llvm::SmallVector<Decl*> findAll(ASTContext& Context, StringRef Kind) {
  llvm::SmallVector<Decl*> Found;
  if (!Context.getExternalSource()) return Found;
  TranslationUnitDecl* Unit = Context.getTranslationUnitDecl();
  while (auto* Next = Unit->lookup(nameOf(Context, Kind, Found.size())).find_first<TypedefDecl>())
    Found.push_back(Next);
  return Found;
}

static Decl* add(ASTContext& Context, StringRef Kind) {
  TranslationUnitDecl* Unit = Context.getTranslationUnitDecl();
  auto* Carrier = TypedefDecl::Create(Context, Unit, {}, {}, nameOf(Context, Kind, findAll(Context, Kind).size()),
                                      Context.getTrivialTypeSourceInfo(Context.VoidTy));
  Carrier->setImplicit();
  Unit->addDecl(Carrier);
  return Carrier;
}

static void attach(Decl* Carrier, StringRef Text, llvm::ArrayRef<const ValueDecl*> Members = {}) {
  ASTContext& Context = Carrier->getASTContext();
  llvm::SmallVector<Expr*> References;
  for (const ValueDecl* Member : Members)
    References.push_back(DeclRefExpr::Create(Context, NestedNameSpecifierLoc(), SourceLocation(),
                                             const_cast<ValueDecl*>(Member), false, SourceLocation(),
                                             Member->getType().getNonReferenceType(), VK_LValue));
  Carrier->addAttr(AnnotateAttr::CreateImplicit(Context, Text, References.data(), References.size()));
}

// For declarations that have no value, such as a using-directive.
static void attachDeclarations(Decl* Carrier, llvm::ArrayRef<NamedDecl*> Declarations) {
  ASTContext& Context = Carrier->getASTContext();
  auto* Value = VarDecl::Create(Context, Carrier->getDeclContext(), {}, {}, nullptr, Context.IntTy, nullptr, SC_Extern);
  llvm::SmallVector<Expr*> References;
  for (NamedDecl* Found : Declarations)
    References.push_back(DeclRefExpr::Create(Context, NestedNameSpecifierLoc(), SourceLocation(), Value, false,
                                             SourceLocation(), Context.IntTy, VK_LValue, Found));
  Carrier->addAttr(AnnotateAttr::CreateImplicit(Context, "", References.data(), References.size()));
}

static auto declarations(const AnnotateAttr& Group) {
  return llvm::map_range(Group.args(), [](Expr* Reference) { return cast<DeclRefExpr>(Reference)->getFoundDecl(); });
}

static auto members(const AnnotateAttr& Group) {
  return llvm::map_range(Group.args(), [](Expr* Reference) { return cast<DeclRefExpr>(Reference)->getDecl(); });
}
}  // namespace warpcc::carrier
