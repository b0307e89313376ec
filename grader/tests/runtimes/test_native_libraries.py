"""The suite key `libraries`, in C and C++."""

import subprocess

import pytest
from harness import function_suite, judge, stdio_suite, verdicts, write


def build_libraries(factor):
    write("vendor/include/scale.h", '#ifdef __cplusplus\nextern "C"\n#endif\nint scale(int);\n')
    write("factor.c", f"int factor(void) {{ return {factor}; }}")
    write("scale.c", "int factor(void);\nint scale(int n) { return n * factor(); }")
    subprocess.run("mkdir -p vendor/lib && gcc -c -fPIC scale.c && ar rcs vendor/lib/libscale.a scale.o && "
                   "gcc -shared -fPIC -Wl,-soname,libfactor.so factor.c -o libfactor.so", shell=True, check=True)


@pytest.mark.parametrize("suite, code", [
    (stdio_suite([("", "6")]), '#include <stdio.h>\nint main() { printf("%d", scale(2)); }'),
    (function_suite({"n": "int"}, "int", [(2, 6)]), "int solution(int n) { return scale(n); }"),
], ids=["program", "function"])
def test_headers_archives_and_shared_libraries(suite, code):
    build_libraries(3)
    write("s.json", {**suite, "libraries": ["vendor", "*.so"]})
    files = [write(name, "#include <scale.h>\n" + code) for name in ("in_c.c", "in_cpp.cpp")]
    assert list(verdicts(judge("s.json", *files)).values()) == ["AC", "AC"]
    write("vendor/include/scale.h", "#define scale(n) 0\n")
    assert list(verdicts(judge("s.json", files[0])).values()) == ["WA"]
