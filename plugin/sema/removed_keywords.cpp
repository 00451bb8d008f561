// nvcc lets "template" stand before a member that is no template, and a repair then replaces it by a comment. But where
// the name has overloads of both kinds, the keyword chooses the templates. This refuses a use that has lost that
// choice.

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Lexer.h"
#include "sema/statements.h"

namespace warpcc::removed_keywords {
using namespace clang;

constexpr llvm::StringLiteral comment = "/*__WARPCC_WAS_TEMPLATE*/";

static void check(const ValueDecl* chosen, const NamedDecl* found, SourceLocation name, ASTContext& context) {
  const auto* method = dyn_cast<CXXMethodDecl>(chosen);
  const auto isTemplate = [](const NamedDecl* other) { return isa<FunctionTemplateDecl>(other->getUnderlyingDecl()); };
  if (!method || method->getPrimaryTemplate() || name.isInvalid() ||
      llvm::none_of(found->getDeclContext()->lookup(found->getDeclName()), isTemplate))
    return;
  const auto [file, offset] = context.getSourceManager().getDecomposedSpellingLoc(name);
  if (context.getSourceManager().getBufferData(file).take_front(offset).ends_with(comment))
    context.getDiagnostics().Report(
        name, context.getDiagnostics().getCustomDiagID(
                  DiagnosticsEngine::Error,
                  "'template' chooses among the overloads of %0 for one class, and stands before a plain member for "
                  "another; use it only for the first"))
        << method;
}

void check(const Stmt& statement, ASTContext& context) {
  if (const auto* member = dyn_cast<MemberExpr>(&statement); member && member->hadMultipleCandidates())
    check(member->getMemberDecl(), member->getFoundDecl().getDecl(), member->getMemberLoc(), context);
  if (const auto* name = dyn_cast<DeclRefExpr>(&statement); name && name->hadMultipleCandidates())
    check(name->getDecl(), name->getFoundDecl(), name->getLocation(), context);
}

// It reaches the expressions in types and static assertions too.
struct Visitor : ConstDynamicRecursiveASTVisitor {
  explicit Visitor(ASTContext& context) : context(context) {}

  bool VisitStmt(const Stmt* statement) override { return check(*statement, context), true; }

  ASTContext& context;
};

void checkTypes(const FunctionDecl& function) {
  ASTContext& context = function.getASTContext();
  const SourceManager& sources = context.getSourceManager();
  const CharSourceRange body = sources.getExpansionRange(function.getBody()->getSourceRange());
  if (Lexer::getSourceText(body, sources, context.getLangOpts()).contains(comment))
    Visitor(context).TraverseStmt(function.getBody());
}
}  // namespace warpcc::removed_keywords
