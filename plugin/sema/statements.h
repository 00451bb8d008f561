// What statements.cpp does to each statement that may become code.
#pragma once

#include "clang/AST/ExprCXX.h"
#include "shared/front_end.h"

namespace warpcc {
namespace asked_warnings {
void check(const clang::CUDAKernelCallExpr&, clang::ASTContext&, const Options&);
void check(const clang::LambdaExpr&, const clang::FunctionDecl& owner, const Options&);
}  // namespace asked_warnings
namespace asm_operands {
void check(const clang::GCCAsmStmt&, clang::DiagnosticsEngine&);
}
namespace constant_shifts {
void define(clang::BinaryOperator&, clang::ASTContext&);
}
namespace memory_builtins {
void forgetAlignment(clang::CallExpr&, clang::ASTContext&);
}
namespace wide {
void check(clang::Stmt&, clang::FunctionDecl&, const Options&);
}
}  // namespace warpcc
