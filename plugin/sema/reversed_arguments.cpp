// Evaluates the arguments of a call in host code from right to left, as GCC does on x86-64. C++ allows either order,
// but make_int3(rand(), rand(), rand()) must give what it gives with nvcc.
//
// The calls are reversed just before code is generated. Sema, constant evaluation and precompiled headers see them as
// written.

#include "sema/reversed_arguments.h"

#include "sema/reversed_search.h"

namespace warpcc::reversed_arguments {
void applyFrom(ASTContext& Context, llvm::ArrayRef<Decl*> Definitions) {
  Pending Named;
  for (Decl* Definition : Definitions) Named.add(cast<ValueDecl>(Definition));
  llvm::SmallVector<Edit> All;
  while (ValueDecl* Entity = Named.next()) llvm::append_range(All, Search(Context, Named).editsOf(Entity));
  apply(All);
}
}  // namespace warpcc::reversed_arguments
