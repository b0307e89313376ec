# The kinds of target that the project has. The build folder is laid out like an installed tree,
# so the program finds its files in the same way in both.

set(GRADER_RUNTIME libexec/grader)
set(GRADER_COMMON_HEADERS
  <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <variant> <vector>
  <spdlog/spdlog.h>)

add_library(grader_warnings INTERFACE)
target_compile_options(grader_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wconversion $<$<BOOL:${GRADER_WERROR}>:-Werror>)
# GCC reports this of correct moves of a std::variant. clang-tidy looks for the real fault.
target_compile_options(grader_warnings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_include_directories(grader_warnings INTERFACE "${PROJECT_SOURCE_DIR}/grader")

add_library(grader_outside INTERFACE)
target_link_libraries(grader_outside INTERFACE grader_warnings Threads::Threads)
if(GRADER_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(grader_outside INTERFACE ${sanitizers} -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(grader_outside INTERFACE ${sanitizers})
endif()
if(GRADER_FUZZ)
  target_compile_options(grader_outside INTERFACE -O1 -fsanitize=fuzzer-no-link)
endif()

# Optimising is much of the build, and gains little in code that runs once for a command or a file.
set(GRADER_QUICK_FOLDERS fields submission course model formats toolchain runtimes result report stress engine import cli)

# grader_share_headers(TARGET FOLDER): parsing the libraries' headers is most of the build, so they are
# precompiled once for all targets that have the same flags.
function(grader_share_headers target folder)
  set(owner grader_os)
  if(GRADER_QUICK AND folder IN_LIST GRADER_QUICK_FOLDERS)
    target_compile_options(${target} PRIVATE -Og)
    set(owner grader_fields)
  endif()
  if(target STREQUAL owner)
    target_precompile_headers(${target} PRIVATE ${GRADER_COMMON_HEADERS})
  else()
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()

# grader_layer(FOLDER DEPENDENCY...): one folder as one library.
function(grader_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/shipped/|/inside/")
  add_library(grader_${folder} STATIC ${sources})
  target_link_libraries(grader_${folder} PUBLIC grader_outside ${ARGN})
  set_target_properties(grader_${folder} PROPERTIES UNITY_BUILD ${GRADER_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  grader_share_headers(grader_${folder} ${folder})
endfunction()

# grader_place(TARGET FOLDER): builds and installs TARGET in FOLDER below the prefix.
function(grader_place target folder)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  install(TARGETS ${target} DESTINATION ${folder})
endfunction()

# grader_ship(FOLDER FILE...): the same for files that need no building.
function(grader_ship folder)
  foreach(file IN LISTS ARGN)
    get_filename_component(name "${file}" NAME)
    configure_file("${file}" "${PROJECT_BINARY_DIR}/${folder}/${name}" COPYONLY)
  endforeach()
  install(FILES ${ARGN} DESTINATION ${folder})
endfunction()

# grader_ship_tree(FOLDER SOURCE): the same for all that lies below the folder SOURCE.
function(grader_ship_tree folder source)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/${source}" "${source}/*")
  foreach(file IN LISTS files)
    get_filename_component(below "${file}" DIRECTORY)
    grader_ship(${folder}/${below} "${source}/${file}")
  endforeach()
endfunction()

# grader_print(FILE ARGUMENT...): builds and installs FILE from what the program prints.
function(grader_print file)
  get_filename_component(folder "${file}" DIRECTORY)
  string(MAKE_C_IDENTIFIER "${file}" target)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/${file}" VERBATIM DEPENDS grader solvers ${shell_parts}
    COMMAND grader ${ARGN} > "${PROJECT_BINARY_DIR}/${file}")
  add_custom_target(${target} ALL DEPENDS "${PROJECT_BINARY_DIR}/${file}")
  install(FILES "${PROJECT_BINARY_DIR}/${file}" DESTINATION ${folder})
endfunction()

# grader_add_plugin(TARGET SOURCE NAME): NAME.so, built as a user's plugin is.
function(grader_add_plugin target source name)
  add_library(${target} MODULE "${source}")
  target_link_libraries(${target} PRIVATE grader::plugin)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME "${name}" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
