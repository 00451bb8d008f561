// Clang works out a taskloop's last iteration without asking whether it has any, and leaves that question to each
// task. For an empty range of 32 bits the number wraps, and the runtime would make four billion tasks that do
// nothing. Here such a loop's last iteration becomes -1, in the 64 bits that the runtime reads.

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtOpenMP.h"
#include "sema/statements.h"

namespace warpcc::empty_taskloops {
using namespace clang;

void guard(Stmt& statement, ASTContext& context) {
  auto* loop = dyn_cast<OMPLoopDirective>(&statement);
  if (!loop || !isOpenMPTaskLoopDirective(loop->getDirectiveKind()) || !loop->getUpperBoundVariable()) return;
  // The condition of a nest that is not rectangular reads counters that exist only within a task.
  if (llvm::any_of(loop->dependent_counters(), [](const Expr* counter) { return counter; })) return;
  auto* last = cast<VarDecl>(cast<DeclRefExpr>(loop->getUpperBoundVariable())->getDecl());
  const QualType type = last->getType();
  const SourceLocation place = loop->getBeginLoc();
  Expr* none = IntegerLiteral::Create(context, llvm::APInt::getAllOnes(context.getIntWidth(type)), type, place);
  last->setInit(new (context) ConditionalOperator(loop->getPreCond(), place, last->getInit(), place, none, type,
                                                  VK_PRValue, OK_Ordinary));
}
}  // namespace warpcc::empty_taskloops
