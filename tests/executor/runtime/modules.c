// What a compiler's host code calls to register its kernels and variables.
#include "runtime.h"

#include <stdlib.h>
#include <string.h>

struct Wrapper {
  int magic, version;
  const void* fatbin;
  const void* const* parts;  // in version 2: the relocatable fatbins that were linked
};

struct FatbinHeader {
  uint32_t magic;
  uint16_t version, header_size;
  uint64_t body_size;
};

struct Managed {
  void** pointer;
  struct Managed* next;
};

// The executor knows a module by this structure's address.
struct Module {
  struct Managed* managed;
};

static void send_fatbin(struct Module* module, const struct FatbinHeader* fatbin, bool is_part) {
  exchange(REQUEST("fatbin", WORD(module), is_part), &(struct Bytes){fatbin, fatbin->header_size + fatbin->body_size},
           1, NULL);
}

struct Module* __cudaRegisterFatBinary(const struct Wrapper* wrapper) {
  struct Module* module = calloc(1, sizeof *module);
  send_fatbin(module, wrapper->fatbin, false);
  if (wrapper->version == 2)
    for (const void* const* part = wrapper->parts; part && *part; ++part) send_fatbin(module, *part, true);
  return module;
}

void __cudaRegisterFatBinaryEnd(void) {}

void __cudaUnregisterFatBinary(void) { print_output(); }

void __cudaRegisterFunction(struct Module* module, const void* stub, const char* unused, const char* name) {
  (void)unused;
  ask_about(REQUEST("name", WORD(module), WORD(stub)), name);
}

void __cudaRegisterVar(struct Module* module, const void* shadow, const char* unused, const char* name) {
  __cudaRegisterFunction(module, shadow, unused, name);
}

void __cudaRegisterManagedVar(struct Module* module, void** pointer, const char* unused, const char* name) {
  __cudaRegisterVar(module, pointer, unused, name);
  struct Managed* managed = malloc(sizeof *managed);
  *managed = (struct Managed){pointer, module->managed};
  module->managed = managed;
}

// Managed variables have no address before this.
char __cudaInitModule(struct Module* module) {
  for (const struct Managed* managed = module ? module->managed : NULL; managed; managed = managed->next)
    *managed->pointer = (void*)ASK("variable", WORD(managed->pointer)).words[0];
  return module != NULL;
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* code, enum cudaJitOption* options, void** values,
                                unsigned count, enum cudaLibraryOption* library_options, void** library_values,
                                unsigned library_count) {
  if (!strstr(code, ".version")) lacks("cudaLibraryLoadData for anything but PTX");
  *library = calloc(1, sizeof(struct Module));
  return outcome(ask_about(REQUEST("ptx", WORD(*library)), code).status);
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  *kernel = malloc(1);
  ask_about(REQUEST("name", WORD(library), WORD(*kernel)), name);
  return outcome(ASK("attributes", WORD(*kernel)).status ? cudaErrorSymbolNotFound : cudaSuccess);
}
