// For -mfunction-return=thunk: Clang jumps to this function in place of each return, but never defines it.
// A return that is predicted lands in the loop; the real one drops the loop's address and goes to the caller.
// The group has GCC's name, so that a program keeps one copy.
#pragma once

__asm__(
    ".att_syntax\n"
    ".pushsection .text.__x86_return_thunk, \"axG\", @progbits, __x86_return_thunk, comdat\n"
    ".globl __x86_return_thunk\n"
    ".hidden __x86_return_thunk\n"
    ".type __x86_return_thunk, @function\n"
    "__x86_return_thunk:\n"
    ".cfi_startproc\n"
    "call 2f\n"
    "1:\n"
    "pause\n"
    "lfence\n"
    "jmp 1b\n"
    "2:\n"
    ".cfi_adjust_cfa_offset 8\n"
    "lea 8(%rsp), %rsp\n"
    ".cfi_adjust_cfa_offset -8\n"
    "ret\n"
    ".cfi_endproc\n"
    ".size __x86_return_thunk, . - __x86_return_thunk\n"
    ".popsection\n");
