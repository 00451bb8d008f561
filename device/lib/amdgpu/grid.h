// The launch grid, for opencl/workitem.cl. A dimension d is 0, 1 or 2.
#pragma once

#include "core/types.h"

// The hidden kernel arguments of code object versions 5 and 6.
typedef struct {
  u32 wholeGroups[3];
  u16 groupSize[3];
  u16 lastGroupSize[3];
  u64 reserved[2];
  u64 globalOffset[3];
  u16 dimensions;
} HiddenArguments;

static __constant HiddenArguments* hidden(void) {
  return (__constant HiddenArguments*)__builtin_amdgcn_implicitarg_ptr();
}

#define INDEX(name, d)                         \
  (d == 0   ? __builtin_amdgcn_##name##_id_x() \
   : d == 1 ? __builtin_amdgcn_##name##_id_y() \
            : __builtin_amdgcn_##name##_id_z())

static u32 localId(u32 d) { return INDEX(workitem, d); }
static u32 groupId(u32 d) { return INDEX(workgroup, d); }
static u32 groupSize(u32 d) { return hidden()->groupSize[d]; }
static u32 wholeGroups(u32 d) { return hidden()->wholeGroups[d]; }
// 0 if every group is whole.
static u32 lastGroupSize(u32 d) { return hidden()->lastGroupSize[d]; }
static u64 globalOffset(u32 d) { return hidden()->globalOffset[d]; }
static u32 dimensions(void) { return hidden()->dimensions; }
