// The launch grid, for opencl/workitem.cl. A dimension d is 0, 1 or 2.
#pragma once

#include "core/types.h"

#define SPECIAL_REGISTER(name, d)               \
  (d == 0   ? __nvvm_read_ptx_sreg_##name##_x() \
   : d == 1 ? __nvvm_read_ptx_sreg_##name##_y() \
            : __nvvm_read_ptx_sreg_##name##_z())

static u32 localId(u32 d) { return SPECIAL_REGISTER(tid, d); }
static u32 groupId(u32 d) { return SPECIAL_REGISTER(ctaid, d); }
static u32 groupSize(u32 d) { return SPECIAL_REGISTER(ntid, d); }
static u32 wholeGroups(u32 d) { return SPECIAL_REGISTER(nctaid, d); }

// A CUDA launch has no partial group and no offset.
static u32 lastGroupSize(u32 d) { return 0; }
static u64 globalOffset(u32 d) { return 0; }

// Nor does it record its dimensions, so this counts those that it uses.
static bool isUsed(u32 d) { return groupSize(d) > 1 || wholeGroups(d) > 1; }
static u32 dimensions(void) { return isUsed(2) ? 3 : isUsed(1) ? 2 : 1; }
