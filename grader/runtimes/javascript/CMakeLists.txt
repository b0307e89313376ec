file(GLOB scripts CONFIGURE_DEPENDS inside/*.cjs)
grader_ship(${GRADER_RUNTIME}/javascript ${scripts})

set(site_packages "${PROJECT_BINARY_DIR}/${GRADER_RUNTIME}/javascript")
add_custom_target(javascript_packages ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DDESTINATION=${site_packages}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/packages/install.cmake")
install(DIRECTORY "${site_packages}/node_modules" DESTINATION ${GRADER_RUNTIME}/javascript OPTIONAL)
