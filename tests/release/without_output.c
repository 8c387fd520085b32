/* Runs the command line in its argument with no standard output, as a Windows service might, and ends with its status. */

#include <windows.h>

int main(int argc, char **argv) {
    STARTUPINFOA start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    DWORD status = 100;
    if (argc == 2 && CreateProcessA(NULL, argv[1], NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &start, &child)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
    }
    return (int)status;
}
