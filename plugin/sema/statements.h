// What statements.cpp does to each statement that may become code.
#pragma once

#include "clang/AST/ExprCXX.h"
#include "shared/front_end.h"

namespace warpcc {
namespace asm_operands {
void check(const clang::GCCAsmStmt&, clang::DiagnosticsEngine&);
}
namespace constant_shifts {
void define(clang::BinaryOperator&, clang::ASTContext&);
}
namespace empty_taskloops {
void guard(clang::Stmt&, clang::ASTContext&);
}
namespace folded_constants {
void forget(clang::VarDecl&, clang::ASTContext&);
}
namespace math_arguments {
void redirect(clang::SubstNonTypeTemplateParmExpr&);
}
namespace memory_builtins {
void forgetAlignment(clang::CallExpr&, clang::ASTContext&);
}
namespace printed_objects {
void passAsBytes(clang::CallExpr&, clang::ASTContext&);
}
namespace removed_keywords {
void check(const clang::Stmt&, clang::ASTContext&);
void checkTypes(const clang::FunctionDecl&);
}  // namespace removed_keywords
namespace wide {
void check(clang::Stmt&, clang::FunctionDecl&, const Options&);
}
}  // namespace warpcc
