// The host half of a device link: hands the linked GPU code to the CUDA runtime.
//
// Each object with relocatable device code calls __cudaRegisterLinkedBinary<its id> from a
// constructor. When the last has called, the linked fatbin is registered, and each object is called
// back to name its kernels and variables. MODULE_LIST is nvlink's list of those ids.

typedef void Callback(void** handle);

struct FatbinWrapper {
  int magic;
  int version;
  const void* fatbin;
  const void* const* parts;
};

void** __cudaRegisterFatBinary(const struct FatbinWrapper*);
void __cudaRegisterFatBinaryEnd(void**);
void __cudaUnregisterFatBinary(void**);
int atexit(void (*)(void));

static void add_module(const struct FatbinWrapper* module, Callback* name_symbols);

// The "def" mark tells a later device link that the module is already taken.
#define DEFINE_REGISTER_FUNC(id)                                                                          \
  __attribute__((used, aligned(1), section("__nv_module_id"))) static const char mark##id[] = "def " #id; \
  extern const struct FatbinWrapper __fatbinwrap##id;                                                     \
  void __cudaRegisterLinkedBinary##id(Callback* name_symbols, void*, void*, void*) {                      \
    add_module(&__fatbinwrap##id, name_symbols);                                                          \
  }
#include MODULE_LIST

// warpcc puts the linked code in place of this section.
__attribute__((aligned(8), section(".nv_fatbin"))) static const char linked_code[] = "warpcc";

static const void* parts[NUM_PRELINKED_OBJECTS + 1];
static Callback* callbacks[NUM_PRELINKED_OBJECTS + 1];
static int module_count;
static void** handle;

__attribute__((used, aligned(8), section(".nvFatBinSegment"))) static struct FatbinWrapper wrapper = {
    0x466243b1, 2, linked_code, parts};

static void unregister(void) { __cudaUnregisterFatBinary(handle); }

static void add_module(const struct FatbinWrapper* module, Callback* name_symbols) {
  parts[module_count] = module->fatbin;
  callbacks[module_count] = name_symbols;
  if (++module_count < NUM_PRELINKED_OBJECTS) return;
  handle = __cudaRegisterFatBinary(&wrapper);
  atexit(unregister);
  for (int i = 0; i < module_count; ++i) callbacks[i](handle);
  __cudaRegisterFatBinaryEnd(handle);
}
