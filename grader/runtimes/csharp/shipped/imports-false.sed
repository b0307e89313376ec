0,/^\s*\([^#/[:space:]]\|\/\*\)/s//using GraderNodes; &/
