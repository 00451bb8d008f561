// On x86-64 Clang passes half a register of a small union if the member that gives it its LLVM type has a float there
// and then padding, though another member fills the register. An unnamed bit-field of the union's size gives it an
// integer's type instead. Such a field is no member, and changes neither the layout nor the choice of registers.

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "shared/clang_internals.h"
#include "sema/extensions.h"

namespace warpcc::host_unions {
using namespace clang;

constexpr uint64_t maxBitsInRegisters = 128;

struct Contents {
  uint64_t bits = 0;
  bool hasNarrowFloat = false;
};

static void gather(const ASTContext& context, QualType type, Contents& contents) {
  if (const ConstantArrayType* array = context.getAsConstantArrayType(type)) {
    for (uint64_t i = 0; i < std::min(array->getZExtSize(), maxBitsInRegisters); ++i)
      gather(context, array->getElementType(), contents);
  } else if (const CXXRecordDecl* record = type->getAsCXXRecordDecl(); record && !record->isUnion()) {
    for (const CXXBaseSpecifier& base : record->bases()) gather(context, base.getType(), contents);
    for (const FieldDecl* field : record->fields()) gather(context, field->getType(), contents);
  } else {
    contents.bits += context.getTypeSize(type);
    // A union within has been given its field already, if it needs one, but may hold a float and nothing more.
    contents.hasNarrowFloat |= (type->isRealFloatingType() || record) && context.getTypeSize(type) < 64;
  }
}

static bool hasPaddingBesideFloat(const ASTContext& context, QualType member) {
  if (!member->getBaseElementTypeUnsafe()->isRecordType() || context.getTypeSize(member) > maxBitsInRegisters)
    return false;
  Contents contents;
  gather(context, member, contents);
  return contents.hasNarrowFloat && contents.bits < context.getTypeSize(member);
}

class Consumer : public ASTConsumer {
  void HandleTagDeclDefinition(TagDecl* tag) override {
    auto* record = dyn_cast<RecordDecl>(tag);
    if (!record || !record->isUnion() || record->isDependentContext() || record->isInvalidDecl()) return;
    ASTContext& context = record->getASTContext();
    if (context.getDiagnostics().hasErrorOccurred() || llvm::none_of(record->fields(), [&](const FieldDecl* field) {
          return hasPaddingBesideFloat(context, field->getType());
        }))
      return;
    const uint64_t bits = context.getTypeSize(context.getCanonicalTagType(record));
    const QualType type = context.getIntTypeForBitwidth(bits, /*Signed=*/false);
    if (bits > maxBitsInRegisters || type.isNull()) return;
    const SourceLocation place = record->getEndLoc();
    // A full i128 would be taken for one value that fills two integer registers.
    const llvm::APSInt count = context.MakeIntValue(bits == maxBitsInRegisters ? bits - 8 : bits, context.IntTy);
    Expr* width =
        ConstantExpr::Create(context, IntegerLiteral::Create(context, count, context.IntTy, place), APValue(count));
    auto* field = FieldDecl::Create(context, record, place, place, nullptr, type,
                                    context.getTrivialTypeSourceInfo(type, place), width, false, ICIS_NoInit);
    field->setAccess(AS_public);
    field->setImplicit();
    record->addHiddenDecl(field);
    clang_internals::forgetLayout(context, record);
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  const llvm::Triple host(compiler.getTargetOpts().Triple);
  return host.getArch() == llvm::Triple::x86_64 && !host.isOSWindows() ? std::make_unique<Consumer>() : nullptr;
}
}  // namespace warpcc::host_unions
