// Takes warpcc's annotations out of a module. It gives effect to the CUDA attributes that Clang does not know, which
// include/cuda/attributes.h writes as annotations, and reports the front end's findings.

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "lower/passes.h"
#include "shared/findings.h"

namespace warpcc::annotations {
using namespace llvm;

// For older architectures LLVM drops a cluster's size in silence.
constexpr unsigned firstWithClusters = 90;

struct Place {
  StringRef file;
  unsigned line = 0, column = 0;
};

struct Annotation {
  Function* function;  // null for a variable
  StringRef text;
  Place place;
  SmallVector<std::string> numbers;
};

// An entry is {the symbol, the text, the file, the line, the arguments}.
static Annotation read(const Constant& entry) {
  Annotation found{dyn_cast<Function>(entry.getOperand(0)->stripPointerCasts())};
  getConstantStringInfo(entry.getOperand(1), found.text);
  getConstantStringInfo(entry.getOperand(2), found.place.file);
  found.place.line = cast<ConstantInt>(entry.getOperand(3))->getZExtValue();
  if (const auto* arguments = dyn_cast<GlobalVariable>(entry.getOperand(4)->stripPointerCasts()))
    for (unsigned index = 0;
         auto* number = dyn_cast_or_null<ConstantInt>(arguments->getInitializer()->getAggregateElement(index)); ++index)
      found.numbers.push_back(std::to_string(number->getSExtValue()));
  return found;
}

class Handler {
 public:
  explicit Handler(const Options& options) : options(options) {}

  void handle(const Annotation& annotation) {
    StringRef text = annotation.text;
    if (!annotation.function) return;
    if (text.consume_front(findings::prefix)) return reportFinding(*annotation.function, text);
    const StringRef name = text.split('.').second;
    if (name == "local_maxnreg")
      report(*annotation.function, annotation.place, "ignored-attributes",
             "__local_maxnreg__ is ignored, because LLVM cannot express it; use --maxrregcount");
    if (name == "cluster_dims" || name == "block_size") needClusters(annotation, name);
    if (!annotation.function->isDeclaration()) addAttributes(*annotation.function, name, annotation.numbers);
  }

 private:
  static void addAttributes(Function& function, StringRef name, ArrayRef<std::string> numbers) {
    if (name == "inline_hint") {
      function.addFnAttr(Attribute::InlineHint);
    } else if (name == "maxnreg" && numbers.size() == 1) {
      function.addFnAttr("nvvm.maxnreg", numbers.front());
    } else if (name == "cluster_dims") {
      const std::string size = join(numbers, ",");
      function.addFnAttr("nvvm.cluster_dim", size == "0" ? "0,0,0" : size);  // zeros leave it to the launch
    } else if (name == "block_size" && numbers.size() == 6) {
      function.addFnAttr("nvvm.blocksareclusters");
      function.addFnAttr("nvvm.reqntid", join(numbers.take_front(3), ","));
      function.addFnAttr("nvvm.cluster_dim", join(numbers.drop_front(3), ","));
    }
  }

  void needClusters(const Annotation& annotation, StringRef name) {
    const StringRef gpu = annotation.function->getFnAttribute("target-cpu").getValueAsString();
    unsigned number = 0;
    if (to_integer(gpu.substr(3), number) && number < firstWithClusters)
      report(*annotation.function, annotation.place, "",
             "__" + name + "__ is not available on " + gpu + "; the least architecture that has it is sm_" +
                 Twine(firstWithClusters));
  }

  void reportFinding(Function& function, StringRef finding) {
    SmallVector<StringRef, 5> fields;
    finding.split(fields, '\t', 4);
    if (Place place{fields.back()};
        fields.size() == 5 && to_integer(fields[1], place.line) && to_integer(fields[2], place.column))
      report(function, place, fields[0], fields[3]);
  }

  // Without a warning's name it is an error.
  void report(Function& function, Place place, StringRef warning, const Twine& text) {
    const std::string message = warning.empty() ? text.str() : (text + " [-W" + warning + "]").str();
    if (is_contained(options.muted, warning) ||
        !reported.insert((place.file + ":" + Twine(place.line) + ":" + Twine(place.column) + message).str()).second)
      return;
    DIBuilder builder(*function.getParent());
    DIFile* file = builder.createFile(place.file, "");
    DISubprogram* scope = builder.createFunction(file, "", "", file, place.line, nullptr, place.line);
    const DebugLoc location = DILocation::get(function.getContext(), place.line, place.column, scope);
    function.getContext().diagnose(
        DiagnosticInfoUnsupported(function, message, location, warning.empty() ? DS_Error : DS_Warning));
  }

  const Options& options;
  StringSet<> reported;
};

// What only the list named can be removed afterwards.
PreservedAnalyses run(Module& module, ModuleAnalysisManager&, const Options& options) {
  GlobalVariable* list = module.getNamedGlobal("llvm.global.annotations");
  if (!list) return PreservedAnalyses::all();
  Handler handler(options);
  SmallVector<Constant*> others;
  for (Value* entry : list->getInitializer()->operands())
    if (const Annotation annotation = read(*cast<Constant>(entry)); annotation.text.starts_with("warpcc."))
      handler.handle(annotation);
    else
      others.push_back(cast<Constant>(entry));
  if (others.empty())
    list->eraseFromParent();
  else
    list->replaceInitializer(ConstantArray::get(ArrayType::get(others.front()->getType(), others.size()), others));
  for (GlobalValue& symbol : module.global_values()) symbol.removeDeadConstantUsers();
  return PreservedAnalyses::none();
}
}  // namespace warpcc::annotations
