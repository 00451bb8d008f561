// nvcc converts an object that is an input of inline PTX to the type of its constraint. Clang silently passes the
// object's bytes, so this gives an error, which internal/compile/repair answers with a cast.

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "sema/statements.h"

namespace warpcc::asm_operands {
using namespace clang;

// With several, as __half has, a cast would pick one that nvcc does not.
static bool hasOneScalarConversion(const CXXRecordDecl& Class) {
  llvm::SmallPtrSet<const Type*, 4> Targets;
  for (const NamedDecl* Found : Class.getVisibleConversionFunctions())
    if (auto* Conversion = dyn_cast<CXXConversionDecl>(Found->getUnderlyingDecl());
        Conversion && !Conversion->isExplicit())
      if (QualType Target = Conversion->getConversionType().getNonReferenceType(); Target->isScalarType())
        Targets.insert(Target.getCanonicalType().getTypePtr());
  return Targets.size() == 1;
}

void check(const GCCAsmStmt& Assembly, DiagnosticsEngine& Engine) {
  for (unsigned I = 0; I < Assembly.getNumInputs(); ++I) {
    const Expr* Input = Assembly.getInputExpr(I);
    const CXXRecordDecl* Class = Input->getType()->getAsCXXRecordDecl();
    if (!Class || Input->isTypeDependent() || !Class->hasDefinition() || !hasOneScalarConversion(*Class)) continue;
    std::string Constraint(Assembly.getInputConstraint(I));
    if (Constraint.size() == 1 && StringRef("hrlfdn").contains(Constraint))
      Engine.Report(Assembly.getInputConstraintExpr(I)->getBeginLoc(), idOf(contract::asmObject, Engine))
          << Input->getType();
  }
}
}  // namespace warpcc::asm_operands
