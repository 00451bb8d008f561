// A module that is only device code: that of -dc for PTX or a cubin, and that of -r, which merges all the others.
// nvlink reads only the first fatbin of an object, so under -r this file is linked first.

#define PASTE(a, b) a##b
#define NAMED(prefix, id) PASTE(prefix, id)
#define QUOTE(id) #id
#define TEXT(id) QUOTE(id)

// warpcc puts the merged code in place of this section.
__attribute__((aligned(8), section("__nv_relfatbin"))) static const char merged_code[] = "warpcc";

__attribute__((used, aligned(1), section("__nv_module_id"))) static const char module_id[] = TEXT(MODULE_ID);

__attribute__((aligned(8), section(".nvFatBinSegment"))) struct {
  int magic;
  int version;
  const void* fatbin;
  const void* unused;
} NAMED(__fatbinwrap, MODULE_ID) = {0x466243b1, 1, merged_code};

void NAMED(__cudaRegisterLinkedBinary, MODULE_ID)(void (*name_symbols)(void**), const void*, const void*,
                                                  void (*keep)(void*));

// The other modules still name their own kernels and variables.
static void name_no_symbols(void**) {}

// nvcc's device link calls this, only to keep a string from being optimised away.
static void keep_nothing(void*) {}

__attribute__((constructor)) static void announce(void) {
  NAMED(__cudaRegisterLinkedBinary, MODULE_ID)(name_no_symbols, &NAMED(__fatbinwrap, MODULE_ID), module_id,
                                               keep_nothing);
}
