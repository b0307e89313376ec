grader_ship(${GRADER_RUNTIME} inside/shim.h inside/imports.h)
