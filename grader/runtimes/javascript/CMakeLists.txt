file(GLOB scripts CONFIGURE_DEPENDS inside/*.cjs inside/*.mjs)
grader_ship(${GRADER_RUNTIME}/javascript ${scripts})

set(site_packages "${PROJECT_BINARY_DIR}/${GRADER_RUNTIME}/javascript")
add_custom_target(javascript_packages ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/packages" "-DDESTINATION=${site_packages}" -DSECONDS=60
          "-DCONSEQUENCE=JavaScript solutions that use LeetCode's queues and heaps will be JE"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/packages/install.cmake")
install(DIRECTORY "${site_packages}/node_modules" DESTINATION ${GRADER_RUNTIME}/javascript OPTIONAL)
