// Runs each instruction of forms.h on the inputs of inputs.h, and prints a hash of its results.
// hopper.txt is what a GPU printed. The PTX is written here, so no compiler has a say in it.
//
//   conformance             the hashes
//   conformance ptx         the PTX
//   conformance rows TEXT   the operands and results of each form that has the text, to find where two machines differ
#include <map>
#include <sstream>

#include "../cases/check.h"
#include "forms.h"
#include "inputs.h"

using std::string, std::to_string, std::vector;

constexpr int threads = 64;
constexpr char register_names[] = "dabce";

struct Form {
  string name, code;
  vector<string> types;  // the result's, then the operands'
  bool approximate = false;
};

vector<string> expand(const string& text) {
  const size_t open = text.find('{');
  if (open == string::npos) return {text};
  vector<string> choices = {""}, all;
  size_t at = open + 1;
  for (int depth = 0; depth || text[at] != '}'; ++at) {
    depth += (text[at] == '{') - (text[at] == '}');
    if (!depth && text[at] == ',')
      choices.emplace_back();
    else
      choices.back() += text[at];
  }
  for (const string& choice : choices)
    for (const string& rest : expand(choice + text.substr(at + 1))) all.push_back(text.substr(0, open) + rest);
  return all;
}

vector<string> types_in(string code) {
  std::replace(code.begin(), code.end(), '.', ' ');
  vector<string> types;
  std::istringstream words(code);
  for (string word; words >> word;)
    if (Type(word).bits) types.push_back(word);
  return types;
}

Form make_form(const string& signature, const string& code) {
  Form form{.code = code, .approximate = signature[0] == '~'};
  const vector<string> named = types_in(code);
  std::istringstream words(signature.substr(form.approximate));
  for (string type; words >> type;) {
    if (type == "D") type = named.front();
    if (type == "T") type = named.back();
    if (type == "W") type = "u" + to_string(2 * Type(named.back()).bits);
    if (code.find(' ') == string::npos) form.code += (form.types.empty() ? " " : ", ") + string(1, register_names[form.types.size()]);
    form.types.push_back(type);
    form.name += type + " ";
  }
  form.name += "| " + code;
  return form;
}

vector<Form> all_forms() {
  vector<Form> forms;
  for (const string family : families) {
    const size_t colon = family.find(':');
    for (const string& code : expand(family.substr(colon + 2))) forms.push_back(make_form(family.substr(0, colon), code));
  }
  return forms;
}

// The kernel takes a column of 64-bit cells for each register.
string kernel(const Form& form, size_t number) {
  std::ostringstream head, loads, store;
  head << ".visible .entry form" << number << "(.param .u64 to";
  for (size_t i = 1; i < form.types.size(); ++i) head << ", .param .u64 from" << i;
  head << ") {\n.reg .pred p; .reg .b32 row, slot; .reg .b64 cell, offset, from;\n"
       << ".shared .b64 slots[" << threads << "];\n";
  for (size_t i = 0; i < form.types.size(); ++i) {
    const char name = register_names[i];
    const bool is_predicate = form.types[i] == "pred";
    const string type = is_predicate ? "pred" : "b" + to_string(Type(form.types[i]).register_bits());
    head << ".reg ." << type << " " << name << ";\n";
    if (i) loads << "ld.param.u64 from, [from" << i << "]; add.u64 from, from, offset; ";
    if (i && is_predicate) loads << "ld.b64 from, [from]; setp.ne.b64 " << name << ", from, 0;\n";
    if (i && !is_predicate) loads << "ld." << type << " " << name << ", [from];\n";
    if (!i) store << (is_predicate ? "selp.b64 from, 1, 0, d; st.b64 [cell], from" : "st.b64 [cell], 0; st." + type + " [cell], d");
  }
  head << "mov.u32 row, %tid.x; mov.u32 slot, slots; mad.lo.u32 slot, row, 8, slot;\n"
       << "next: mul.wide.u32 offset, row, 8; ld.param.u64 cell, [to]; add.u64 cell, cell, offset;\n"
       << loads.str() << form.code << ";\n"
       << store.str() << ";\nadd.u32 row, row, " << threads << "; setp.lt.u32 p, row, " << Inputs::rows << "; @p bra next;\n}\n";
  return head.str();
}

struct Column {
  vector<uint64_t> values;
  uint64_t* on_device;
};

Column& column(const string& type, int operand) {
  static std::map<std::pair<string, int>, Column> made;
  Column& found = made[{type, operand}];
  if (found.values.empty()) {
    found.values = Inputs::column(Type(type), operand);
    found.on_device = upload(found.values.data(), Inputs::rows);
  }
  return found;
}

vector<uint64_t> run(cudaLibrary_t library, const Form& form, size_t number) {
  vector<uint64_t> results(Inputs::rows);
  static uint64_t* to = upload(results.data(), Inputs::rows);
  vector<void*> arguments = {&to};
  for (size_t i = 1; i < form.types.size(); ++i) arguments.push_back(&column(form.types[i], i - 1).on_device);
  cudaKernel_t entry;
  EXPECT(cudaLibraryGetKernel(&entry, library, ("form" + to_string(number)).c_str()) == cudaSuccess);
  EXPECT(cudaLaunchKernel((const void*)entry, 1, threads, arguments.data()) == cudaSuccess);
  download(results.data(), to, Inputs::rows);
  return results;
}

// What PTX promises of a result.
uint64_t promised(const Form& form, Type type, uint64_t result) {
  const uint64_t magnitude = result & ~type.sign();
  if (type.fraction && !type.packed && magnitude > type.infinity()) return type.mask();  // any NaN will do
  if (!form.approximate) return result;
  return (result & type.sign()) | ((magnitude != 0) + (magnitude == type.infinity()));
}

void print_hash(const Form& form, const vector<uint64_t>& results) {
  const Type type(form.types[0]);
  uint64_t hash = 0;
  for (const uint64_t result : results) {
    hash = (hash + promised(form, type, result) + 1) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  std::printf("%08x %s\n", unsigned(hash), form.name.c_str());
}

void print_rows(const Form& form, const vector<uint64_t>& results) {
  std::printf("%s\n", form.name.c_str());
  for (int row = 0; row < Inputs::rows; ++row) {
    for (size_t i = 1; i < form.types.size(); ++i) std::printf(" %lx", column(form.types[i], i - 1).values[row]);
    std::printf(" = %lx\n", results[row]);
  }
}

int main(int argc, char** argv) {
  const string command = argc > 1 ? argv[1] : "", wanted = argc > 2 ? argv[2] : "";
  const vector<Form> forms = all_forms();
  string ptx = ".version 8.1\n.target sm_90\n.address_size 64\n";
  for (size_t i = 0; i < forms.size(); ++i) ptx += kernel(forms[i], i);
  if (command == "ptx") return std::fputs(ptx.c_str(), stdout) < 0;
  cudaLibrary_t library;
  EXPECT(cudaLibraryLoadData(&library, ptx.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0) == cudaSuccess);
  for (size_t i = 0; i < forms.size(); ++i)
    if (forms[i].name.find(wanted) != string::npos) (command == "rows" ? print_rows : print_hash)(forms[i], run(library, forms[i], i));
}
