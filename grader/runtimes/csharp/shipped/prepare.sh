#!/bin/sh
# Usage: prepare.sh REFERENCES PREPARED
# Lists the framework's assemblies and source generators for the compiler.
set -eu
printf -- '-r:"%s"\n' "$1"/*.dll >"$2/references.rsp"
printf -- '-analyzer:"%s"\n' "$1"/../../analyzers/dotnet/cs/*.dll >"$2/generators.rsp"
