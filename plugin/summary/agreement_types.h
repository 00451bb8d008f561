// The layouts of types, as the summary of agreement.cpp holds them.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/JSON.h"

namespace warpcc::agreement {
using namespace clang;
namespace json = llvm::json;

inline bool isUsers(const ASTContext& Context, SourceLocation At) {
  return At.isValid() && !Context.getSourceManager().isInSystemHeader(At);
}

// Places in system headers are left out: finding a line number means reading the file.
inline json::Value place(const ASTContext& Context, SourceLocation At) {
  const SourceManager& Sources = Context.getSourceManager();
  PresumedLoc Found = isUsers(Context, At) ? Sources.getPresumedLoc(At) : PresumedLoc();
  if (Found.isInvalid()) return nullptr;
  return json::Object{
      {"file", std::string(Found.getFilename())}, {"line", Found.getLine()}, {"column", Found.getColumn()}};
}

// Numbers the types that it is given, and all that they hold or point to.
class TypeTable {
 public:
  explicit TypeTable(ASTContext& Context) : Context(Context), Policy(Context.getLangOpts()) {}

  unsigned add(QualType Written) {
    const Type* Canonical = Written.getAtomicUnqualifiedType().getCanonicalType().getTypePtr();
    auto [Entry, IsNew] = Numbers.try_emplace(Canonical, Types.size());
    if (IsNew) Types.push_back(Canonical);
    return Entry->second;
  }

  json::Array take() {
    json::Array Described;
    while (Described.size() < Types.size())  // describing one adds others
      Described.push_back(describe(Types[Described.size()]));
    return Described;
  }

 private:
  json::Object describe(const Type* Subject) {
    json::Object Entry{{"name", name(QualType(Subject, 0))}, {"kind", "opaque"}};
    if (Subject->isFunctionType() || Subject->isIncompleteType() || Subject->isSizelessType() ||
        Subject->isVariableArrayType())
      return Entry;
    Entry["size"] = Context.getTypeSizeInChars(Subject).getQuantity();
    if (const auto* Record = Subject->getAsCXXRecordDecl()) {
      json::Array Members;
      addMembers(Record, 0, true, Members);
      Entry["kind"] = Record->isLambda() ? "lambda" : "record";
      Entry["place"] = place(Context, Record->getLocation());
      Entry["members"] = std::move(Members);
    } else if (const auto* Array = dyn_cast<ConstantArrayType>(Subject)) {
      Entry["kind"] = "array";
      Entry["element"] = add(Array->getElementType());
    } else if (Subject->isPointerType() || Subject->isReferenceType()) {
      Entry["kind"] = "pointer";
      Entry["element"] = add(Subject->getPointeeType());
    } else if (Subject->isRealFloatingType()) {
      Entry["kind"] = "float";
      Entry["precision"] = llvm::APFloat::semanticsPrecision(Context.getFloatTypeSemantics(QualType(Subject, 0)));
    } else {
      Entry["kind"] = Subject->isIntegralOrEnumerationType() ? "integer" : "bytes";
    }
    return Entry;
  }

  // The members of bases and of anonymous structs are listed as the record's own. Offsets are in bits.
  void addMembers(const CXXRecordDecl* Record, uint64_t Start, bool IsWhole, json::Array& Members) {
    const ASTRecordLayout& Layout = Context.getASTRecordLayout(Record);
    for (const CXXBaseSpecifier& Base : Record->bases())
      if (const auto* Part = Base.getType()->getAsCXXRecordDecl(); !Base.isVirtual() && !Part->isEmpty())
        addMembers(Part, Start + Context.toBits(Layout.getBaseClassOffset(Part)), false, Members);
    const LambdaCapture* Capture = Record->captures_begin();
    for (const FieldDecl* Field : Record->fields()) {
      uint64_t Offset = Start + Layout.getFieldOffset(Field->getFieldIndex());
      if (Field->isAnonymousStructOrUnion())
        addMembers(Field->getType()->getAsCXXRecordDecl(), Offset, true, Members);
      else if (Capture != Record->captures_end())
        Members.push_back(member(Field, captured(*Capture++), Offset));
      else if (!Field->isUnnamedBitField())
        Members.push_back(member(Field, Field->getName(), Offset));
    }
    if (IsWhole)
      for (const CXXBaseSpecifier& Base : Record->vbases()) {
        const auto* Part = Base.getType()->getAsCXXRecordDecl();
        addMembers(Part, Start + Context.toBits(Layout.getVBaseClassOffset(Part)), false, Members);
      }
  }

  static StringRef captured(const LambdaCapture& Capture) {
    return Capture.capturesVariable() ? Capture.getCapturedVar()->getName() : "this";
  }

  json::Object member(const FieldDecl* Field, StringRef Name, uint64_t Offset) {
    return json::Object{{"name", Name},
                        {"place", place(Context, Field->getLocation())},
                        {"type", add(Field->getType())},
                        {"offset", Offset},
                        {"width", Field->isBitField() ? Field->getBitWidthValue() : 0}};
  }

  // Clang's own spelling can be exponentially long, so nested template arguments are cut short.
  std::string name(QualType Subject, unsigned Depth = 0) const {
    if (Subject->isBuiltinType()) return Subject.getAsString(Policy);
    if (Subject->isPointerType() || Subject->isReferenceType())
      return name(Subject->getPointeeType(), Depth) + (Subject->isPointerType() ? " *" : " &");
    if (Subject->isConstantArrayType()) {
      std::string Bounds;
      while (const ConstantArrayType* Array = Context.getAsConstantArrayType(Subject)) {
        Bounds += "[" + std::to_string(Array->getZExtSize()) + "]";
        Subject = Array->getElementType();
      }
      return name(Subject, Depth) + Bounds;
    }
    const TagDecl* Tag = Subject->getAsTagDecl();
    if (!Tag) return "...";
    if (const auto* Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag))
      return Tag->getNameAsString() + "<" +
             (Depth < 2 ? names(Instance->getTemplateArgs().asArray(), Depth + 1) : "...") + ">";
    if (const TypedefNameDecl* Alias = Tag->getTypedefNameForAnonDecl()) return Alias->getNameAsString();
    const auto* Record = dyn_cast<CXXRecordDecl>(Tag);
    return Tag->getIdentifier() ? Tag->getNameAsString() : Record && Record->isLambda() ? "(lambda)" : "(unnamed)";
  }

  std::string names(ArrayRef<TemplateArgument> Arguments, unsigned Depth) const {
    std::string List;
    for (const TemplateArgument& Argument : Arguments) {
      std::string Next = "...";
      if (Argument.getKind() == TemplateArgument::Type)
        Next = name(Argument.getAsType(), Depth);
      else if (Argument.getKind() == TemplateArgument::Integral)
        Next = llvm::toString(Argument.getAsIntegral(), 10);
      else if (Argument.getKind() == TemplateArgument::Pack)
        Next = names(Argument.pack_elements(), Depth);
      List += (List.empty() || Next.empty() ? "" : ", ") + Next;
    }
    return List;
  }

  ASTContext& Context;
  PrintingPolicy Policy;
  std::vector<const Type*> Types;
  llvm::DenseMap<const Type*, unsigned> Numbers;
};
}  // namespace warpcc::agreement
