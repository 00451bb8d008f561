// The work-item functions, over a few primitives from the target's grid.h. For
// SPIR-V they are built-in variables, which the consumer supplies.
#include "opencl/public.h"

#ifndef __SPIRV__

#if defined(__NVPTX__)
#include "nvptx/grid.h"
#elif defined(__AMDGCN__)
#include "amdgpu/grid.h"
#endif

WARPCC_BUILTIN u32 get_work_dim(void) { return dimensions(); }
WARPCC_BUILTIN u64 get_local_id(u32 d) { return d < 3 ? localId(d) : 0; }
WARPCC_BUILTIN u64 get_group_id(u32 d) { return d < 3 ? groupId(d) : 0; }
WARPCC_BUILTIN u64 get_global_offset(u32 d) { return d < 3 ? globalOffset(d) : 0; }
WARPCC_BUILTIN u64 get_enqueued_local_size(u32 d) { return d < 3 ? groupSize(d) : 1; }

WARPCC_BUILTIN u64 get_local_size(u32 d) {
  if (d >= 3) return 1;
  return lastGroupSize(d) != 0 && groupId(d) == wholeGroups(d) ? lastGroupSize(d) : groupSize(d);
}

WARPCC_BUILTIN u64 get_num_groups(u32 d) { return d < 3 ? wholeGroups(d) + (lastGroupSize(d) != 0) : 1; }

WARPCC_BUILTIN u64 get_global_size(u32 d) { return d < 3 ? (u64)wholeGroups(d) * groupSize(d) + lastGroupSize(d) : 1; }

static u64 idFromOffset(u32 d) { return get_group_id(d) * get_enqueued_local_size(d) + get_local_id(d); }

WARPCC_BUILTIN u64 get_global_id(u32 d) { return idFromOffset(d) + get_global_offset(d); }

WARPCC_BUILTIN u64 get_global_linear_id(void) {
  return (idFromOffset(2) * get_global_size(1) + idFromOffset(1)) * get_global_size(0) + idFromOffset(0);
}

WARPCC_BUILTIN u64 get_local_linear_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

#endif
