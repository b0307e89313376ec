# cmake -DSOURCE=FOLDER -DDESTINATION=FOLDER -DSECONDS=N -DCONSEQUENCE=TEXT -P install.cmake
# Fills DESTINATION/node_modules from the lock file in SOURCE.
# All else works without these packages, so a failure is a warning, and the next build tries again.
set(lock "${SOURCE}/package-lock.json")
if(EXISTS "${DESTINATION}/node_modules/.package-lock.json"
   AND "${DESTINATION}/node_modules/.package-lock.json" IS_NEWER_THAN "${lock}")
  return()
endif()

find_program(npm npm)
if(NOT npm)
  message(WARNING "No npm was found, so ${CONSEQUENCE}")
  return()
endif()

# Apart, so that the runner never sees half an installation, or a package.json above its own files.
set(scratch "${DESTINATION}/installing")
file(COPY "${SOURCE}/package.json" "${lock}" DESTINATION "${scratch}")
execute_process(
  COMMAND "${npm}" ci --ignore-scripts --no-audit --no-fund --prefer-offline --fetch-retries=0 --loglevel=error
  WORKING_DIRECTORY "${scratch}" TIMEOUT ${SECONDS} RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
if(status EQUAL 0)
  file(REMOVE_RECURSE "${DESTINATION}/node_modules")
  file(RENAME "${scratch}/node_modules" "${DESTINATION}/node_modules")
else()
  message(WARNING "npm failed (${status}), so ${CONSEQUENCE}\n${errors}")
endif()
file(REMOVE_RECURSE "${scratch}")
