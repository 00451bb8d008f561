#pragma once
typedef long long jmp_buf[32];
extern "C" int setjmp(jmp_buf);
extern "C" [[noreturn]] void longjmp(jmp_buf, int);
