add_library(instantiate-early MODULE inside/instantiate_early.cpp)
target_link_libraries(instantiate-early PRIVATE grader_warnings)
target_link_options(instantiate-early PRIVATE -Wl,--as-needed)
set_target_properties(instantiate-early PROPERTIES PREFIX "")
grader_place(instantiate-early ${GRADER_RUNTIME})

file(GLOB shim CONFIGURE_DEPENDS inside/*.hpp)
grader_ship(${GRADER_RUNTIME} ${shim})
# They are compiled with the suite's flags, against whichever copy of a framework its tests use.
grader_ship_tree(${GRADER_RUNTIME}/adapters inside/adapters)
