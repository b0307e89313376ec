# Each folder is one target, and uses only those above it.
grader_layer(os spdlog::spdlog) # It precompiles the headers that all share.
grader_layer(text spdlog::spdlog "${UTF8PROC_LIBRARY}")
target_include_directories(grader_text SYSTEM PRIVATE "${FAST_FLOAT_FOLDER}")
grader_layer(value grader_os grader_text nlohmann_json::nlohmann_json OpenSSL::Crypto)
grader_layer(problems grader_value)
grader_layer(fields grader_value PkgConfig::yaml "${RE2_LIBRARY}")
grader_layer(submission grader_value PkgConfig::archive "${RE2_LIBRARY}")
grader_layer(course grader_submission "${RE2_LIBRARY}" "${CSV_LIBRARY}")
grader_layer(model grader_problems grader_submission "${RE2_LIBRARY}")
grader_layer(formats grader_model grader_fields pugixml::pugixml)
add_subdirectory(sandbox/inside)
grader_layer(sandbox grader_os grader_text grader_inside PkgConfig::seccomp)
add_subdirectory(launch/inside)
grader_layer(launch grader_value grader_sandbox)
grader_layer(toolchain grader_model grader_fields grader_launch pugixml::pugixml)
target_include_directories(grader_toolchain SYSTEM PRIVATE "${MUSTACHE_FOLDER}")
add_subdirectory(runtimes)
grader_layer(runtimes grader_toolchain)
# Nothing refers to the files of languages, which register themselves.
target_link_options(grader_runtimes INTERFACE
  -Wl,--whole-archive $<TARGET_FILE:grader_runtimes> -Wl,--no-whole-archive)
grader_layer(check grader_runtimes)
grader_layer(result grader_formats grader_launch)
grader_layer(judge grader_check grader_result)
grader_layer(report grader_result pugixml::pugixml)
grader_ship_tree(${GRADER_RUNTIME}/html report/html)
grader_layer(stress grader_judge)
grader_layer(engine grader_stress)
grader_ship_tree(${GRADER_RUNTIME}/self-test engine/self-test)
grader_layer(import grader_submission PkgConfig::pages "${RE2_LIBRARY}")
grader_layer(cli grader_course grader_report grader_engine grader_import CLI11::CLI11)

set_source_files_properties(cli/arguments.cpp runtimes/rust/cargo_package.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(grader_engine PRIVATE GRADER_VERSION="${PROJECT_VERSION}")
# --resume tells one build from another by it.
target_link_options(grader_engine INTERFACE LINKER:--build-id)
add_executable(grader cli/main.cpp)
target_link_libraries(grader PRIVATE grader_cli)
grader_share_headers(grader cli)
grader_place(grader bin)

grader_ship_tree(${GRADER_RUNTIME}/assignment cli/assignment)
file(GLOB shell_parts CONFIGURE_DEPENDS cli/shell/*)
grader_ship(${GRADER_RUNTIME}/shell ${shell_parts})
if(NOT GRADER_SANITIZE)
  # They only save time, so a host that cannot build them is no failure.
  add_custom_target(precompiled_headers ALL VERBATIM COMMAND grader precompile || ${CMAKE_COMMAND} -E true)
  add_dependencies(precompiled_headers grader-warden instantiate-early)
  # They fit one compiler and are large, so packages leave them out.
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${GRADER_RUNTIME}/precompiled" DESTINATION ${GRADER_RUNTIME}
    OPTIONAL COMPONENT precompiled EXCLUDE_FROM_ALL)
  grader_print(share/man/man1/grader.1 manual)
  grader_print(share/bash-completion/completions/grader completion bash)
  grader_print(share/zsh/site-functions/_grader completion zsh)
  # Debian's zsh looks only here, for what a package installs.
  install(FILES "${PROJECT_BINARY_DIR}/share/zsh/site-functions/_grader" DESTINATION share/zsh/vendor-completions)
  grader_print(share/fish/vendor_completions.d/grader.fish completion fish)
endif()

if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
