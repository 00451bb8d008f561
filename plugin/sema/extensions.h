// What makes Clang read a source as nvcc does. action/action.cpp gives the order.
#pragma once

#include "shared/front_end.h"

// clang-format off
namespace warpcc::bodies { Extension install; }
namespace warpcc::const_variables { Extension install; }
namespace warpcc::constant_conversions { Extension install; }
namespace warpcc::default_warnings { Extension install; }
namespace warpcc::emission_order { Extension install; }
namespace warpcc::fallback_names { Extension install; }
namespace warpcc::host_identity { Extension install; }
namespace warpcc::host_unions { Extension install; }
namespace warpcc::microsoft_numbers { Extension install; }
namespace warpcc::microsoft_types { Extension install; }
namespace warpcc::host_view { Extension install; }
namespace warpcc::initialization_order { Extension install; }
namespace warpcc::lambda_numbers { Extension install; }
namespace warpcc::lambda_traits { Extension install; }
namespace warpcc::late_names { Extension install; }
namespace warpcc::late_operators { Extension install; }
namespace warpcc::lenient_constants { Extension install; }
namespace warpcc::math_arguments { Extension install; }
namespace warpcc::message_pragmas { Extension install; }
namespace warpcc::message_tags { Extension install; }
namespace warpcc::one_sided_calls { Extension install; }
namespace warpcc::passed_objects { Extension install; }
namespace warpcc::pragma_macros { Extension install; }
namespace warpcc::signatures { Extension install; }
namespace warpcc::statements { Extension install; }
namespace warpcc::stray_unrolls { Extension install; }
namespace warpcc::target_pragmas { Extension install; }
namespace warpcc::virtual_tables { Extension install; }
namespace warpcc::wide { Extension install; }
// clang-format on
