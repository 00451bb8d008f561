// A path reaches a program only as a string, from __FILE__, source_location, or the name of a lambda's type.
#pragma once

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

namespace warpcc {
// Finds the strings that the compiler may have computed with. That is any but those that are noted as handed on.
class PathStrings : public clang::DynamicRecursiveASTVisitor {
 public:
  explicit PathStrings(clang::ASTContext& context) : context(context) {
    ShouldVisitTemplateInstantiations = ShouldVisitImplicitCode = true;
  }

  // The compiler cannot see what such a call does with a pointer.
  static bool runsLater(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const unsigned builtin = callee ? callee->getBuiltinID() : 0;
    return callee && !callee->isConstexpr() &&
           !(builtin && callee->getASTContext().BuiltinInfo.isConstantEvaluated(builtin));
  }

 protected:
  virtual void found(llvm::StringRef text) = 0;

  clang::ASTContext& context;
  llvm::DenseSet<const clang::StringLiteral*> handedOn;

 private:
  // A string that became a template's arguments has left no literal, and may have had __FILE__ in it.
  bool VisitUserDefinedLiteral(clang::UserDefinedLiteral* literal) override {
    const clang::SourceManager& sources = context.getSourceManager();
    const clang::SourceLocation suffix = literal->getUDSuffixLoc();
    if (literal->getLiteralOperatorKind() == clang::UserDefinedLiteral::LOK_Template && suffix.isValid() &&
        sources.getCharacterData(suffix)[-1] == '"')
      found(sources.getPresumedLoc(suffix).getFilename());
    return true;
  }

  // Nor has one in an attribute.
  bool VisitAttr(clang::Attr* attribute) override {
    if (attribute->isImplicit()) return true;
    std::string text;
    llvm::raw_string_ostream out(text);
    attribute->printPretty(out, context.getPrintingPolicy());
    return found(text), true;
  }

  bool VisitStringLiteral(clang::StringLiteral* literal) override {
    if (literal->getCharByteWidth() == 1) {
      if (!handedOn.erase(literal)) found(literal->getString());
      return true;
    }
    std::string narrow;
    for (size_t i = 0; i < literal->getLength(); ++i) narrow += char(literal->getCodeUnit(i));
    return found(narrow), true;
  }
};
}  // namespace warpcc
