#pragma once
#include <__msvc_cxx_stdatomic.hpp>
