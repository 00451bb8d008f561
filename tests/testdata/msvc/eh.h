#pragma once
#include <corecrt.h>
using terminate_handler = void (*)();
using unexpected_handler = void (*)();
extern "C" {
[[noreturn]] void terminate() noexcept;
[[noreturn]] void unexpected();
terminate_handler set_terminate(terminate_handler) noexcept;
terminate_handler _get_terminate();
unexpected_handler set_unexpected(unexpected_handler) noexcept;
unexpected_handler _get_unexpected();
}
