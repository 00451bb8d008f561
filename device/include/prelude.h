// Comes before every CUDA source, as cuda_runtime.h does in nvcc. It is precompiled, so what it
// holds costs a compile little.
#ifdef __WARPCC_OTHER__WARPCC_AS_GCC__
#pragma warpcc_host_identity
#endif

#include "borrow_names.h"

#include "std/enter.h"

#include "cuda/prelude.h"
#include "std/prelude.h"

#include "dialect/extensions.h"
#include "dialect/repairs.h"

#include "wide/prelude.h"

#include "return_names.h"
