/* Keeps a file open as a virus scanner or a careless editor does, so that Windows lets nobody replace it.
 * It prints a line once it has the file, and lets go when its standard input ends. */
#include <stdio.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count != 2) return 2;
    HANDLE file = CreateFileA(arguments[1], GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 1;
    puts("open");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}
