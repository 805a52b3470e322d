#pragma once

// On Windows, GCC puts 32-byte vectors on a stack that is aligned to 16, and then moves them with instructions that
// need 32 (its bug 54412). This has the assembler take the unaligned ones, which are as fast, and needs no option.
#if defined(__MINGW64__) && defined(__x86_64__) && !defined(__clang__)
asm(".macro vmovaps operands:vararg\n vmovups \\operands\n .endm\n"
    ".macro vmovapd operands:vararg\n vmovupd \\operands\n .endm\n"
    ".macro vmovdqa operands:vararg\n vmovdqu \\operands\n .endm\n");
#endif
