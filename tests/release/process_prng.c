/* Rust and Go draw random bytes from this function of Windows 10, which Debian 12's Wine does not have. */

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T len) { return RtlGenRandom(bytes, (ULONG)len); }
