/* Does on Windows what its first argument names, and then answers 1, which text mode ends with CRLF. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int recurse(volatile int depth) {
    volatile char frame[4096] = {1};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

/* Ends with the exception's code, as Windows does. Wine would first print a report, for which a full stack has no
   room, and then lose the code. */
static LONG WINAPI end_at_once(EXCEPTION_POINTERS *exception) {
    return EXCEPTION_EXECUTE_HANDLER;
}

/* Starts this program again, as far from itself as it can. */
static HANDLE start(const char *task) {
    char path[MAX_PATH], line[64];
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    GetModuleFileNameA(NULL, path, sizeof path);
    sprintf(line, "child %s", task);
    if (!CreateProcessA(path, line, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &startup, &process)) exit(9);
    return process.hProcess;
}

static void wait_until_held(void) {
    while (GetFileAttributesA("held") == INVALID_FILE_ATTRIBUTES) Sleep(10);
}

/* Runs a command in this console, presses Ctrl-C once `held` exists, and returns the command's exit code. */
static int press_ctrl_c(char *command) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    DWORD code;
    SetConsoleCtrlHandler(NULL, FALSE);
    if (!CreateProcessA(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process)) exit(9);
    SetConsoleCtrlHandler(NULL, TRUE);
    wait_until_held();
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &code);
    return code;
}

int main(int count, char **arguments) {
    const char *task = count > 1 ? arguments[1] : "", *then = count > 2 ? arguments[2] : "";
    volatile int zero = 0;
    SetUnhandledExceptionFilter(end_at_once);
    if (!strcmp(task, "null")) *(volatile int *) (size_t) zero = 1;
    if (!strcmp(task, "press-ctrl-c")) return press_ctrl_c(arguments[2]);
    if (!strcmp(task, "recurse")) return recurse(0);
    if (!strcmp(task, "divide")) return count / zero;
    if (!strcmp(task, "hog")) {
        volatile char *memory = malloc(150 << 20);
        for (int byte = 0; byte < 150 << 20; byte += 4096) memory[byte] = 1;
        Sleep(INFINITE);
    }
    if (!strcmp(task, "hog-in-child")) WaitForSingleObject(start("hog"), INFINITE);
    /* Nobody else can open the file `held` for as long as this process lives. */
    if (!strcmp(task, "hold")) {
        CreateFileA("held", GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
        Sleep(INFINITE);
    }
    if (!strcmp(task, "leave-child") && GetFileAttributesA("held") == INVALID_FILE_ATTRIBUTES) {
        start("hold");
        wait_until_held();
        if (*then) Sleep(INFINITE);
    }
    puts("1");
    return 0;
}
