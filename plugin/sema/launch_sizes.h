// Notes the largest block that a file launches each kernel with, so that internal/compile/registers can keep the
// kernel within the registers that such a block leaves it.
#pragma once

#include <map>

#include "clang/AST/ExprCXX.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringExtras.h"
#include "sema/extensions.h"
#include "shared/carrier.h"

namespace warpcc::launch_sizes {
using namespace clang;

// Works out a block's size from constants, and from local variables that keep their first value.
class Evaluator {
 public:
  explicit Evaluator(const ASTContext& context) : context(context) {}

  std::optional<uint64_t> threads(const Expr* size, unsigned depth = maxDepth) const {
    size = size->IgnoreParenImpCasts();
    if (depth == 0 || size->isValueDependent()) return {};
    if (Expr::EvalResult result; size->EvaluateAsInt(result, context))
      return result.Val.getInt().getLimitedValue(limit);
    if (const auto* omitted = dyn_cast<CXXDefaultArgExpr>(size)) return threads(omitted->getExpr(), depth - 1);
    if (const auto* cast = dyn_cast<ExplicitCastExpr>(size)) return threads(cast->getSubExpr(), depth - 1);
    if (const auto* name = dyn_cast<DeclRefExpr>(size)) {
      const auto* variable = dyn_cast<VarDecl>(name->getDecl());
      return variable && isFixed(*variable) ? threads(variable->getInit(), depth - 1) : std::nullopt;
    }
    const auto* shape = dyn_cast<CXXConstructExpr>(size);
    const auto* operation = dyn_cast<BinaryOperator>(size);
    if (!(shape && shape->getConstructor()->getParent()->getName() == "dim3") &&
        !(operation && operation->getOpcode() == BO_Mul))
      return {};
    uint64_t product = 1;
    for (const Stmt* factor : size->children()) {
      const auto value = threads(cast<Expr>(factor), depth - 1);
      if (!value) return {};
      product = std::min(product * *value, limit);
    }
    return product;
  }

 private:
  static constexpr unsigned maxDepth = 8;
  static constexpr uint64_t limit = 1024;

  bool isFixed(const VarDecl& variable) const {
    if (!variable.hasInit() || isa<ParmVarDecl>(variable) || variable.getType()->isReferenceType()) return false;
    return variable.getType().isConstQualified() || (variable.isLocalVarDecl() && !mayChange(variable));
  }

  static bool onlyReads(const Stmt& step, const VarDecl& variable) {
    const auto* cast = dyn_cast<ImplicitCastExpr>(&step);
    if (!cast || !(cast->getCastKind() == CK_LValueToRValue || cast->getType().isConstQualified())) return false;
    const Expr* place = cast->getSubExpr()->IgnoreParens();
    if (const auto* field = dyn_cast<MemberExpr>(place)) place = field->getBase();
    return isa<DeclRefExpr>(place) && clang::cast<DeclRefExpr>(place)->getDecl() == &variable;
  }

  static bool mayChange(const VarDecl& variable) {
    const Stmt* body = cast<Decl>(variable.getDeclContext())->getBody();
    if (!body) return true;
    for (llvm::SmallVector<const Stmt*> open{body}; !open.empty();) {
      const Stmt* step = open.pop_back_val();
      if (!step || onlyReads(*step, variable)) continue;
      if (const auto* name = dyn_cast<DeclRefExpr>(step); name && name->getDecl() == &variable) return true;
      llvm::append_range(open, step->children());
    }
    return false;
  }

  const ASTContext& context;
};

class Launches {
 public:
  void add(const CUDAKernelCallExpr& launch, const ASTContext& context) {
    const FunctionDecl* kernel = launch.getDirectCallee();
    if (!kernel || launch.isInstantiationDependent() || launch.getConfig()->getNumArgs() < 2) return;
    found.emplace_back(kernel->getCanonicalDecl(),
                       Evaluator(context).threads(launch.getConfig()->getArg(1)).value_or(0));
  }

  void precompile(ASTContext& context) const {
    Decl* carrier = carrier::add(context, kind);
    for (const auto [kernel, threads] : found) carrier::attach(carrier, std::to_string(threads), kernel);
  }

  std::vector<std::string> notes(ASTContext& context) const {
    struct Blocks {
      uint64_t largest = 0;
      bool hasUnknown = false;
    };
    std::map<std::string, Blocks> bySymbol;
    const std::unique_ptr<MangleContext> mangler(context.createMangleContext());
    const auto note = [&](const FunctionDecl* kernel, uint64_t threads) {
      Blocks& blocks = bySymbol[symbolOf(*kernel, *mangler)];
      blocks = {std::max(blocks.largest, threads), blocks.hasUnknown || threads == 0};
    };
    for (Decl* carrier : carrier::findAll(context, kind))
      for (const auto* launch : carrier->specific_attrs<AnnotateAttr>())
        note(cast<FunctionDecl>(*carrier::members(*launch).begin()), std::stoull(launch->getAnnotation().str()));
    for (const auto [kernel, threads] : found) note(kernel, threads);
    std::vector<std::string> lines;
    for (const auto& [symbol, blocks] : bySymbol)
      if (blocks.largest != 0 && llvm::all_of(symbol, llvm::isPrint))
        lines.push_back((contract::largestBlock + symbol + ": " + Twine(blocks.largest) +
                         (blocks.hasUnknown ? StringRef(contract::orMore) : ""))
                            .str());
    return lines;
  }

 private:
  static constexpr llvm::StringLiteral kind = "launches";

  static std::string symbolOf(const FunctionDecl& kernel, MangleContext& mangler) {
    if (!mangler.shouldMangleDeclName(&kernel)) return kernel.getNameAsString();
    std::string symbol;
    llvm::raw_string_ostream out(symbol);
    mangler.mangleName(GlobalDecl(&kernel, KernelReferenceKind::Kernel), out);
    return symbol;
  }

  llvm::SmallVector<std::pair<const FunctionDecl*, uint64_t>> found;  // 0 threads if the size is not known
};
}  // namespace warpcc::launch_sizes
