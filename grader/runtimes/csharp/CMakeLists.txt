add_library(stack-bounds MODULE inside/stack_bounds.cpp)
target_link_libraries(stack-bounds PRIVATE grader_warnings Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(stack-bounds PRIVATE -Wl,--as-needed)
grader_place(stack-bounds ${GRADER_RUNTIME}/preload)
