tools:
  gcc: { from: Debian, version: gcc --version }

projects:
  library:
    files:
      Makefile: |
        CFLAGS = -Wall
        app: main.o util.o ; $(CC) -o $@ $^
      util.c: |
        int twice(int n) { int unused; return 2 * n; }
      main.c: |
        int twice(int n);
        int main(void) { return twice(0); }

recipes:
  gcc-undefined-reference:
    batch: 1
    tool: gcc
    project: library
    files:
      main.c: |
        int thrice(int n);
        int main(void) { return thrice(0); }
    run: make
    family: build
    line: "undefined reference"
