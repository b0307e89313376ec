// With implicit_imports, this and <bits/stdc++.h> stand in front of a C++ file.
namespace std {}
using namespace std;
