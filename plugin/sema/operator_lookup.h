// Finds the operators that are declared after a template, and that a lookup from its place would find by now.
#pragma once

#include <map>

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/UnresolvedSet.h"
#include "sema/source_order.h"

namespace warpcc::operator_lookup {
using namespace clang;

// What one namespace declares of one operator.
struct Declared {
  llvm::SmallVector<NamedDecl*, 0> functions;
  SourceLocation first, last;
  SourceLocation lastOfStrangers;  // of those that can suit operands from other namespaces
};

class Index {
 public:
  explicit Index(ASTContext& context) : context(context) {}

  const Declared& of(OverloadedOperatorKind kind, const DeclContext* scope) {
    const auto [entry, isNew] = known[kind].try_emplace(scope->getPrimaryContext());
    if (!isNew) return entry->second;
    Declared& declared = entry->second;
    for (NamedDecl* found : llvm::to_vector(scope->lookup(context.DeclarationNames.getCXXOperatorName(kind)))) {
      if (!found->isInIdentifierNamespace(Decl::IDNS_Ordinary) || !found->getUnderlyingDecl()->getAsFunction())
        continue;
      const SourceLocation place = found->getCanonicalDecl()->getLocation();
      if (declared.functions.empty() || isBefore(place, declared.first)) declared.first = place;
      if (isBefore(declared.last, place)) declared.last = place;
      if (!needsOwnOperand(*found) && isBefore(declared.lastOfStrangers, place)) declared.lastOfStrangers = place;
      declared.functions.push_back(found);
    }
    return declared;
  }

  void forget(OverloadedOperatorKind kind) { known[kind].clear(); }

  bool isBefore(SourceLocation first, SourceLocation second) const {
    return warpcc::isBefore(first, second, context.getSourceManager());
  }

 private:
  // Such an operator suits only an instance of its namespace's class template, through which C++ finds it anyway.
  static bool needsOwnOperand(const NamedDecl& found) {
    const auto* generic = dyn_cast<FunctionTemplateDecl>(&found);
    return generic && llvm::any_of(generic->getTemplatedDecl()->parameters(), [&](const ParmVarDecl* parameter) {
             const auto* instance =
                 dyn_cast<TemplateSpecializationType>(parameter->getType().getNonReferenceType().getCanonicalType());
             const TemplateDecl* of = instance ? instance->getTemplateName().getAsTemplateDecl() : nullptr;
             return isa_and_nonnull<ClassTemplateDecl>(of) &&
                    found.getDeclContext()->getRedeclContext()->InEnclosingNamespaceSetOf(of->getDeclContext());
           });
  }

  ASTContext& context;
  std::map<const DeclContext*, Declared> known[NUM_OVERLOADED_OPERATORS];
};

// What a lookup finds in the innermost scope that has the operator.
struct Found {
  llvm::SmallVector<const Declared*, 2> parts;
  bool hasEarly = false, hasLate = false, hasLateStranger = false;
};

class Viewpoint {
 public:
  Viewpoint(const Decl& pattern, Index& index) : pattern(pattern), index(index) {}

  Found find(OverloadedOperatorKind kind) {
    if (levels.empty()) listLevels();
    Found found;
    for (const Level& level : levels) {
      for (const DeclContext* scope : level) add(index.of(kind, scope), found);
      if (!found.parts.empty()) break;
    }
    return found;
  }

  void add(const Declared& declared, Found& found) const {
    if (declared.functions.empty()) return;
    found.parts.push_back(&declared);
    found.hasEarly |= !isLate(declared.first);
    found.hasLate |= isLate(declared.last);
    found.hasLateStranger |= isLate(declared.lastOfStrangers);
  }

 private:
  // An enclosing namespace, and then those whose names using-directives put there.
  using Level = llvm::SmallSetVector<const DeclContext*, 4>;

  bool isLate(SourceLocation place) const { return index.isBefore(pattern.getLocation(), place); }

  void listLevels() {
    const DeclContext* scope = isa<DeclContext>(pattern) ? cast<DeclContext>(&pattern) : pattern.getDeclContext();
    for (; scope; scope = scope->getLookupParent())
      if (scope->isFileContext()) levels.emplace_back().insert(scope->getPrimaryContext());
    for (size_t level = 0; level < levels.size(); ++level) follow(*levels[level].front(), level);
  }

  // nvcc follows no directive that comes later.
  void follow(const DeclContext& scope, size_t from) {
    for (const UsingDirectiveDecl* directive : llvm::to_vector(scope.using_directives())) {
      if (isLate(directive->getLocation())) continue;
      const DeclContext* nominated = directive->getNominatedNamespace()->getPrimaryContext();
      size_t level = from;
      while (!levels[level].front()->Encloses(nominated)) ++level;
      if (levels[level].insert(nominated)) follow(*nominated, from);
    }
  }

  const Decl& pattern;
  Index& index;
  llvm::SmallVector<Level, 4> levels;
};
}  // namespace warpcc::operator_lookup
