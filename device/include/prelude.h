// Comes before every CUDA source, as cuda_runtime.h does in nvcc. It is precompiled, so what it
// holds costs a compile little.
#include "std/enter.h"

#include "cuda/prelude.h"
#include "std/prelude.h"

#include "dialect/repairs.h"

#include "std/leave.h"
#include "wide/prelude.h"
